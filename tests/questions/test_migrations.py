from importlib import import_module

from django.apps import apps

from questions.models import Deck
from tests.questions.factories import DeckFactory, QuestionFactory

tidying = import_module("questions.migrations.0003_tell_decks_and_topics_apart")


def test_decks_of_one_name_are_numbered(deck, owner, colleague):
    for user, name in ((owner, "owl club"), (owner, "Owl club (2)"), (colleague, "Owl club")):
        DeckFactory(owner=user, name=name)
    tidying.number_decks_of_one_name(apps, None)
    names = Deck.objects.order_by("pk").values_list("name", flat=True)
    assert list(names) == ["Owl club", "owl club (3)", "Owl club (2)", "Owl club"]


def test_each_deck_keeps_its_first_spelling_of_a_topic(deck):
    cards = [QuestionFactory(deck=deck, topic="friends"), QuestionFactory(topic="friends")]
    tidying.spell_each_topic_one_way(apps, None)
    for card in cards:
        card.refresh_from_db()
    assert [card.topic for card in cards] == ["Friends", "friends"]


def test_an_earlier_copy_is_known_by_its_name_and_cards(deck, colleague):
    copy = DeckFactory(owner=colleague, name="Owl club (copy)")
    QuestionFactory(deck=copy, original_id=deck.questions.first().pk)
    QuestionFactory(deck__owner=colleague, deck__name="Owl club (copy 2)")
    tidying.find_what_each_copy_is_of(apps, None)
    assert list(deck.copies.all()) == [copy]


def test_a_reworded_copy_of_a_starter_card_has_its_old_spanish_marked(starter):
    wording = {"text": "Who helps?", "text_es": "¿Quién?", "starter": "I ask…"}
    original = QuestionFactory(deck=starter, **wording)
    edits = [{"text": "who helps"}, {"text": "Why?"}, {"text": "Why?", "text_es": "¿Por qué?"}]
    copies = [QuestionFactory(original_id=original.pk, **wording | edit) for edit in edits]
    tidying.mark_what_rewording_left_behind(apps, None)
    for copy in copies:
        copy.refresh_from_db()
    assert [copy.out_of_date for copy in copies] == [[], ["starter", "text_es"], ["starter"]]
