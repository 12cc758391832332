from itertools import count

from django.db import migrations

LONGEST_NAME = 100


def find_what_each_copy_is_of(apps, schema_editor):
    """A copy of a colleague's deck was named after it, and its cards know their originals."""
    Deck = apps.get_model("questions", "Deck")
    for source in Deck.objects.exclude(owner=None).order_by("pk"):
        named_after = Deck.objects.filter(name__startswith=f"{source.name} (copy", copy_of=None)
        origins = {original or pk for pk, original in source.questions.values_list("pk", "original_id")}
        for copy in named_after.filter(pk__gt=source.pk):
            if origins.intersection(copy.questions.values_list("original_id", flat=True)):
                copy.copy_of = source
                copy.save(update_fields=["copy_of"])


def number_decks_of_one_name(apps, schema_editor):
    decks = list(apps.get_model("questions", "Deck").objects.filter(filling_since=None).order_by("pk"))
    taken = {(deck.owner_id, deck.name.casefold()) for deck in decks}
    seen = set()
    for deck in decks:
        if (deck.owner_id, deck.name.casefold()) in seen:
            names = (deck.name[: LONGEST_NAME - len(f" ({n})")] + f" ({n})" for n in count(2))
            deck.name = next(name for name in names if (deck.owner_id, name.casefold()) not in taken)
            taken.add((deck.owner_id, deck.name.casefold()))
            deck.save(update_fields=["name"])
        seen.add((deck.owner_id, deck.name.casefold()))


def spell_each_topic_one_way(apps, schema_editor):
    cards = apps.get_model("questions", "Question").objects
    first = {}
    for deck, topic in dict.fromkeys(cards.order_by("position", "pk").values_list("deck", "topic")):
        spelling = first.setdefault((deck, topic.casefold()), topic)
        if spelling != topic:
            cards.filter(deck=deck, topic=topic).update(topic=spelling)


class Migration(migrations.Migration):
    dependencies = [("questions", "0002_out_of_date_and_copies")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (find_what_each_copy_is_of, number_decks_of_one_name, spell_each_topic_one_way)
    ]
