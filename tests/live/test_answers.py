"""Answering, passing and going on, and who gets to see what."""

from importlib import import_module

import pytest
from django.apps import apps

from questions.cards import Card
from questions.faces import face_of
from questions.models import Question
from sessions.live.actions.base import MAX_WORDS
from sessions.live.models import Prompt
from sessions.records.drawings import MAX_POINTS
from sessions.records.models import Response
from sessions.roster.models import Child
from tests.live.rooms import Running, children_named

LINE = [{"color": 1, "points": [123, 321, 456, 432]}]


def test_a_turns_question_shows_everywhere_and_only_its_child_may_answer(running):
    response = running.take_turn()
    maya, theo = running.seat("Maya"), running.seat("Theo")

    for screen in (maya, theo, running.table_screen(), running.console):
        assert screen.phase == "question"
        assert running.stored(response).wording in screen.html
    assert not theo.controls("said", "pass", "type")
    for name in ("said", "pass", "type", "draw"):
        assert not theo.do(name, response=response, answer="Mine", drawing=LINE)["ok"]
    assert running.statuses() == [("Maya", "shown")]


@pytest.mark.parametrize(
    ("name", "status", "how", "unread"),
    [
        ("said", "answered", "said", False),
        ("pass", "passed", "", False),
        ("type", "answered", "typed", True),
        ("draw", "answered", "drew", True),
    ],
)
def test_each_way_of_answering_is_recorded(running, name, status, how, unread):
    response = running.take_turn()

    assert running.seat("Maya").do(name, response=response, answer="A walk", drawing=LINE)["ok"]

    stored = running.stored(response)
    assert (stored.status, stored.how, stored.unread) == (status, how, unread)
    assert stored.answered_at


@pytest.mark.parametrize(
    ("card", "answer"),
    [
        (Card("Which?", choices=("Sun", "Rain", "Snow")), "Rain"),
        (Card("How big?", scale=True), "2 of 5"),
    ],
)
def test_a_choice_is_one_of_the_cards_own(group, card, answer):
    running = Running(group, cards=[card]).deal().lay_out()
    response, maya = running.take_turn(), running.seat("Maya")

    taken = [maya.do("choose", response=response, choice=n)["ok"] for n in (0, 6, 1, 2)]

    assert taken == [False, False, True, True]
    assert running.stored(response).answer == answer


MOOD = Card(
    "When I lose?",
    choices=("I shrug", "I get grumpy"),
    text_es="¿Cuando pierdo?",
    choices_es=("Me da igual", "Me pongo de mal humor"),
)


def test_a_response_keeps_the_words_that_the_child_saw_whatever_becomes_of_the_card(group):
    Child.objects.filter(name="Maya").update(language="es")
    running = Running(group, cards=[MOOD]).deal().lay_out()
    response, maya = running.take_turn(), running.seat("Maya")
    shown = maya.html
    Question.objects.update(text="Other?", choices="I cry\nI hit things", choices_es="Lloro\nPego")
    running.gate.rooms.clear()

    assert maya.html == shown
    assert maya.tap(maya.controls("choose")[1])["ok"]

    stored = running.stored(response)
    assert (stored.answer, stored.answer_in_english) == ("Me pongo de mal humor", "I get grumpy")
    assert stored.face() == face_of(MOOD, "es")
    assert "When I lose?" in running.seat("Theo").html
    assert "I get grumpy</bdi>" in running.console.regions["now"]


def test_a_choice_is_in_the_language_of_its_button_though_the_childs_was_just_changed(group):
    running = Running(group, cards=[MOOD]).deal().lay_out()
    response, maya = running.take_turn(), running.seat("Maya")
    in_english = maya.controls("choose")[0]
    Child.objects.update(language="es")
    running.gate.rooms.clear()

    assert "Me da igual" in maya.html
    assert maya.tap(in_english)["ok"]

    stored = running.stored(response)
    assert (stored.answer, stored.language, stored.answer_in_english) == ("I shrug", "en", "")


def test_a_card_that_was_on_a_tablet_before_the_upgrade_shows_as_it_did(group):
    Child.objects.update(language="es")
    running = Running(group, cards=[MOOD]).deal().lay_out()
    response = running.take_turn()
    as_asked = [running.stored(response).face(language) for language in ("en", "es")]
    Response.objects.update(faces={}, language="en")
    blanks = {"topic_es": "", "starter": "I…", "starter_es": "", "scale": False, "follow_up": ""}
    Prompt.objects.update(extras=blanks | {"choices": MOOD.choices, "choices_es": MOOD.choices_es})

    import_module("sessions.live.migrations.0004_fill_cards_as_seen").fill(apps, None)

    stored = running.stored(response)
    assert ([stored.face("en"), stored.face("es")], stored.language) == (as_asked, "es")


def test_play_waits_for_the_adult_on_the_console_or_the_table_screen(running):
    response, maya, table = running.take_turn(), running.seat("Maya"), running.table_screen()

    assert not table.do("go-on")["ok"]
    assert maya.do("said", response=response)["ok"]
    assert not maya.do("go-on")["ok"]
    assert maya.phase == "question"
    assert table.do("go-on")["ok"]
    assert (maya.phase, running.on_turn()) == ("play", "Imani")


def test_where_children_go_on_by_themselves_the_answer_takes_the_game_on(group):
    running = Running(group, self_paced=True).deal().lay_out()
    assert running.seat("Maya").do("pass", response=running.take_turn())["ok"]
    assert running.console.phase == "play"


def test_letting_children_go_on_releases_a_table_that_was_waiting(running):
    running.seat("Maya").do("said", response=running.take_turn())
    running.console.do("setting", name="self_paced", on=True)
    assert running.console.phase == "play"


def test_i_said_it_is_recorded_as_that_until_the_adult_confirms(group):
    running = Running(group, self_paced=True).deal().lay_out()
    response = running.take_turn()

    running.seat("Maya").do("said", response=response)
    assert running.stored(response).outcome == "Tapped “I said it”"
    running.console.do("said", response=response)
    assert running.stored(response).outcome == "Said it"
    running.console.do("pass", response=response)
    assert (running.stored(response).outcome, running.stored(response).confirmed) == (
        "Passed",
        False,
    )


def test_the_consoles_go_on_vouches_for_an_answer_and_leaves_a_pass_alone(running):
    spoken = running.take_turn()
    running.console.do("go-on")
    passed = running.take_turn()
    running.seat("Imani").do("pass", response=passed)
    running.console.do("go-on")

    assert [running.stored(each).outcome for each in (spoken, passed)] == ["Said it", "Passed"]


def test_words_that_arrive_late_stay_with_their_question(running):
    first = running.take_turn()
    running.console.do("go-on")
    second, maya = running.take_turn(), running.seat("Maya")

    assert maya.do("type", response=first, answer="A walk")["ok"]
    assert running.console.do("jot", response=first, text="With her dog")["ok"]
    assert not maya.do("pass", response=first)["ok"]

    assert (running.stored(first).answer, running.stored(first).jot) == ("A walk", "With her dog")
    assert running.stored(second).status == "shown"


def test_a_typed_answer_is_neither_replaced_nor_turned_into_a_pass(running):
    response, maya = running.take_turn(), running.seat("Maya")
    maya.do("type", response=response, answer="First")

    assert maya.do("type", response=response, answer="Second")["ok"]
    assert "no pass" in running.console.do("pass", response=response)["message"]
    assert running.stored(response).answer == "First"


def test_what_is_private_changes_no_byte_on_another_tablet(group):
    card = Card("Which?", follow_up="Ask about home", choices=("Sun", "Rain"))
    running = Running(group, cards=[card]).deal().lay_out()
    response, maya, console = running.take_turn(), running.seat("Maya"), running.console
    others = [running.seat("Theo"), running.table_screen()]
    maya.do("pass", response=response)
    before = [other.html for other in others]

    assert maya.do("draw", response=response, drawing=LINE)["ok"]
    assert maya.do("type", response=response, answer="Purple giraffes")["ok"]
    assert maya.do("check-in", moment="in", feeling="worried", size="5")["ok"]
    assert console.do("jot", response=response, text="Looked away")["ok"]
    assert console.do("flag", response=response)["ok"]

    assert [other.html for other in others] == before
    for secret in ("Ask about home", "Purple giraffes", "123 321", "worried, 5", "Looked away"):
        assert secret in console.html
        assert all(secret not in tablet.html for tablet in (maya, *others))


def test_a_shared_screen_takes_no_words_and_no_check_in(running):
    response, table = running.take_turn(), running.table_screen()
    check_in = {"seat": running.seat_pk("Maya"), "moment": "in", "feeling": "sad", "size": "1"}

    assert not table.controls("type", "draw")
    assert not table.do("type", response=response, answer="Hi")["ok"]
    assert not table.do("check-in", **check_in)["ok"]
    assert table.do("said", response=response)["ok"]


@pytest.mark.parametrize("answer", [{"allows_words": False}, {"consent": "sent"}], ids=str)
def test_without_consent_only_a_concern_holds_words(running, group, on_another_page, answer):
    response, maya, console = running.take_turn(), running.seat("Maya"), running.console
    assert maya.controls("type", "draw")
    with on_another_page():
        (child,) = children_named(group, "Maya")
        group.memberships.update_or_create(child=child, defaults=answer)

    assert not maya.controls("type", "draw")
    assert "What you tap goes to" in maya.html
    assert "<textarea" not in console.regions["jot"]
    assert maya.do("type", response=response, answer="Hi")["message"]
    assert maya.do("draw", response=response, drawing=LINE)["message"]
    assert console.do("jot", response=response, text="Hi")["message"]
    assert list(Response.objects.values_list("answer", "drawing", "jot")) == [("", [], "")]

    console.do("flag", response=response)
    assert console.do("concern-words", concern=max(running.room.concerns), text="Exactly")["ok"]
    assert child.concerns.get().words == "Exactly"


def test_an_adults_answer_enters_no_childs_record(group):
    running = Running(group, adult_plays=True).deal()
    response, adult = running.ask("Ms. Reyes"), running.seat("Ms. Reyes")

    assert not adult.do("type", response=response, answer="Tea")["ok"]
    assert not running.console.do("jot", response=response, text="Tea")["ok"]
    assert adult.do("said", response=response)["ok"]
    assert running.statuses() == [(None, "answered")]


def test_the_session_cannot_end_while_something_typed_is_unread(running, client_of, owner):
    response, console = running.take_turn(), running.console
    running.seat("Maya").do("type", response=response, answer="Purple giraffes")
    console.do("go-on")  # Tapped before the answer reached the console.

    assert "read it first" in console.do("end")["message"]
    assert "Purple giraffes" in client_of(owner).get(f"{console.path}wrap-up/").text
    console.do("flag", response=response)
    assert "Flagged as a concern" in client_of(owner).get(f"{console.path}wrap-up/").text
    assert console.do("read", response=response)["ok"]
    assert console.do("end")["ok"]


def test_going_on_from_a_typed_answer_that_was_on_the_console_marks_it_read(running):
    response = running.take_turn()
    running.seat("Maya").do("type", response=response, answer="A walk")
    (go_on,) = running.console.controls("play")

    assert running.console.tap(go_on)["ok"]
    assert not running.stored(response).unread


@pytest.mark.parametrize(
    ("details", "message"),
    [
        ({"do": "type", "answer": " \n"}, "Type something first"),
        ({"do": "type", "answer": "x" * (MAX_WORDS + 1)}, f"up to {MAX_WORDS} characters"),
        ({"do": "draw", "drawing": []}, "Draw something first"),
        ({"do": "draw", "drawing": [{"color": 0, "points": [1, 1] * (MAX_POINTS + 1)}]}, "too big"),
    ],
)
def test_an_empty_or_oversized_answer_is_explained_and_can_be_sent_again(running, details, message):
    response, maya = running.take_turn(), running.seat("Maya")

    assert message in maya.tap(details | {"response": response})["message"]
    assert maya.do("type", response=response, answer="x" * MAX_WORDS)["ok"]
