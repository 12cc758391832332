"""Spanish and starters that were written for a card's earlier wording."""

from dataclasses import replace

import pytest

from questions import services
from questions.cards import Card
from questions.faces import Face

OWL = Card(
    "Who helps Owl?",
    "Friends",
    starter="Owl asks…",
    text_es="¿Quién ayuda a Búho?",
    topic_es="Amigos",
    starter_es="Búho le pide a…",
)
WEATHER = Card("Which?", choices=("Rain", "Sun"), text_es="¿Cuál?", choices_es=("Lluvia", "Sol"))


@pytest.fixture
def card_of(owner):
    return lambda card: services.create_deck(owner, "Ours", [card]).questions.get()


def update(question, card):
    changed = services.update_cards(question.deck, {question.pk: card})
    question.refresh_from_db()
    return changed


@pytest.mark.parametrize(
    ("card", "changes", "marked"),
    [
        (OWL, {"text": "Who helps Crow?"}, ["starter", "text_es", "starter_es"]),
        (OWL, {"text": "Who helps Crow?", "text_es": "¿Y a Cuervo?"}, ["starter", "starter_es"]),
        (OWL, {"text": "who helps owl"}, []),
        (OWL, {"starter": "Owl calls…"}, ["starter_es"]),
        (OWL, {"topic": "Helpers"}, ["topic_es"]),
        (OWL, {"depth": 3, "follow_up": "Ask why."}, []),
        (WEATHER, {"choices": ("Sun", "Rain")}, ["choices_es"]),
        (WEATHER, {"choices": ("Rain", "Sun", "Snow")}, ["choices_es"]),
        (WEATHER, {"choices": ()}, ["choices_es"]),
    ],
)
def test_a_change_marks_what_was_written_for_the_old_wording(card_of, card, changes, marked):
    question = card_of(card)
    update(question, replace(card, **changes))
    assert (question.as_card(), question.out_of_date) == (replace(card, **changes), marked)


def test_no_child_sees_an_out_of_date_part_even_in_a_copy(card_of, colleague):
    question = card_of(OWL)
    update(question, replace(OWL, text="Who helps Crow?"))
    copy = services.copy_deck(question.deck, colleague).questions.get()
    faces = {each.face(language) for each in (question, copy) for language in ("en", "es")}
    assert faces == {Face("en", "Who helps Crow?", "Friends")}


def test_importing_again_neither_erases_nor_revives_an_out_of_date_part(card_of):
    question, edited = card_of(OWL), replace(OWL, text="Who helps Crow?")
    update(question, edited)
    assert update(question, edited) == update(question, question.in_play()) == []
    update(question, replace(question.in_play(), text_es="¿Y a Cuervo?"))
    assert question.face("es") == Face("es", "¿Y a Cuervo?", "Amigos")
    assert question.starter == OWL.starter
