import re
from itertools import count

from django.db import migrations

LONGEST_NAME = 100
WRITTEN_FOR = {
    "starter": ("text", "choices"),
    "text_es": ("text",),
    "starter_es": ("text", "choices", "starter"),
    "choices_es": ("choices",),
}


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


def mark_what_rewording_left_behind(apps, schema_editor):
    """Starter cards cannot be edited, so a copy of one shows which of its parts have changed."""
    cards = apps.get_model("questions", "Question").objects
    starters = cards.filter(deck__owner=None)
    originals = starters.in_bulk()
    for copy in cards.filter(original_id__in=starters.values("pk")):
        original = originals[copy.original_id]
        copy.out_of_date = [
            part
            for part, sources in WRITTEN_FOR.items()
            if getattr(copy, part)
            and getattr(copy, part) == getattr(original, part)
            and any(words(copy, source) != words(original, source) for source in sources)
        ]
        if copy.out_of_date:
            copy.save(update_fields=["out_of_date"])


def words(card, part):
    return re.findall(r"\w+", getattr(card, part).casefold())


class Migration(migrations.Migration):
    dependencies = [("questions", "0002_out_of_date_and_copies")]

    operations = [
        migrations.RunPython(find_what_each_copy_is_of, migrations.RunPython.noop),
        migrations.RunPython(number_decks_of_one_name, migrations.RunPython.noop),
        migrations.RunPython(spell_each_topic_one_way, migrations.RunPython.noop),
        migrations.RunPython(mark_what_rewording_left_behind, migrations.RunPython.noop),
    ]
