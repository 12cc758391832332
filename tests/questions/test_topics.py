from dataclasses import replace

from questions import services
from questions.cards import Card
from tests.questions.factories import QuestionFactory


def topics(deck):
    return [question.topic for question in deck.questions.all()]


def test_cards_that_arrive_in_any_way_take_the_decks_spelling(owner):
    deck = services.create_deck(owner, "Ours", [Card("A?", "School"), Card("B?", "school")])
    services.add_cards(deck, owner, [Card("C?", "SCHOOL")])
    other = services.create_deck(owner, "Other", [Card("D?", "sChool")])
    services.copy_cards(other.questions.all(), deck, owner)
    services.move_cards(other.questions.filter(topic="sChool"), deck)
    services.save_card(QuestionFactory.build(deck=deck, topic="school"), ["topic"])
    moved = QuestionFactory(deck=deck, topic="Home", position=99)
    services.update_cards(deck, {moved.pk: replace(moved.as_card(), topic="school")})
    assert topics(deck) == ["School"] * 7


def test_mending_the_capitals_on_one_card_mends_the_topic(owner):
    deck = services.create_deck(owner, "Ours", [Card("A?", "school"), Card("B?", "school")])
    last = deck.questions.last()
    last.topic = "School"
    services.save_card(last, ["topic"])
    assert topics(deck) == ["School", "School"]


def test_a_bulk_change_never_loses_the_spanish_topic(deck):
    QuestionFactory(deck=deck, topic="Sleep", topic_es="Dormir")
    card = QuestionFactory(deck=deck, topic="Food", topic_es="Comida")

    def change(topic, topic_es=""):
        services.set_topic(deck.questions.filter(pk=card.pk), topic, topic_es)
        card.refresh_from_db()
        return card.topic, card.topic_es, card.out_of_date

    assert change("Food") == ("Food", "Comida", [])
    assert change("Meals") == ("Meals", "Comida", ["topic_es"])
    assert change("Eating", "Comida") == ("Eating", "Comida", [])
    assert change("sleep") == ("Sleep", "Dormir", [])
    assert change("") == ("", "", [])
