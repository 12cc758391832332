from django.urls import reverse

from questions.cards import Card
from questions.models import Deck, Question
from sessions.records.models import Response
from sessions.roster.models import Child
from tests.live.rooms import Running
from tests.safeforms.pages import confirm, submit


def play_on(running):
    running.play_until("play")
    running.play_until("question", "over")


def test_the_next_question_has_the_new_wording_and_the_last_keeps_the_old(group, as_owner):
    running = Running(group, cards=[Card("Old words?")]).deal().lay_out()
    running.play_until("question")
    card = Question.objects.get()
    submit(
        as_owner, reverse("admin:questions_question_change", args=[card.pk]), {"text": "New words?"}
    )
    play_on(running)
    wordings = Response.objects.order_by("pk").values_list("wording", flat=True)
    assert list(wordings) == ["Old words?", "New words?"]


def test_a_match_plays_to_its_end_after_its_deck_is_deleted(group, as_owner):
    running = Running(group, options={"stash": 5}, cards=[Card("Old words?")]).deal()
    running.play_until("question")
    deck = Deck.objects.get()
    confirm(as_owner, reverse("admin:questions_deck_delete", args=[deck.pk]))
    assert not Deck.objects.exists()
    running.play_until("over")
    assert Response.objects.get().wording == "Old words?"


def test_a_spanish_tablet_shows_no_translation_of_the_old_wording(group, as_owner):
    Child.objects.update(language="es")
    wording = {"starter": "Once I…", "text_es": "¿Palabras viejas?", "starter_es": "Una vez…"}
    running = Running(group, cards=[Card("Old words?", **wording)]).deal()
    card = Question.objects.get()
    submit(
        as_owner, reverse("admin:questions_question_change", args=[card.pk]), {"text": "New words?"}
    )
    running.ask("Maya", wording="")
    screen = running.seat("Maya").html
    assert [text for text in ("New words?", *wording.values()) if text in screen] == ["New words?"]
