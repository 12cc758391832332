"""Listeners, totals, hands and drawings. No child's tap reaches another without the adult."""

import pytest
from django.urls import reverse

from questions.cards import Card
from sessions.records.models import Response
from sessions.roster.models import Child
from sessions.roster.services import add_child
from tests.games.positions import royal_rage
from tests.live.rooms import ONE_CARD_EACH, Running
from tests.live.test_class import control, words

NAMES = ("Maya", "Theo", "Imani")
WEATHER = Card(
    "Sun or rain?", choices=("Sun", "Rain"), text_es="¿Sol o lluvia?", choices_es=("Sol", "Lluvia")
)
DRAWING = [{"color": 0, "points": [123, 45]}]


def choose(tablet, number):
    assert tablet.tap(tablet.controls("choose")[number - 1])["ok"]


def test_a_listeners_tap_reaches_only_the_console_and_can_be_taken_back(running):
    maya, theo, imani = map(running.seat, NAMES)
    others = [maya, imani, running.table_screen()]
    response = running.ask("Maya")
    before = [each.html for each in others]

    assert theo.tap(control(theo.html, "idea"))["ok"]

    assert "Has an idea: Theo" in words(running.console.regions["now"])
    assert [each.html for each in others] == before
    assert not maya.do("react", response=response, reaction="me-too")["ok"]
    theo.tap(control(theo.html, "idea"))
    assert "idea" not in running.console.regions["now"]
    theo.tap(control(theo.html, "me-too"))
    running.console.do("go-on")
    assert "me too" in running.console.regions["children"]
    assert not imani.do("react", response=response, reaction="me-too")["ok"]


def test_a_card_goes_to_everybody_and_its_totals_show_only_when_the_adult_says(group):
    Child.objects.filter(name="Theo").update(language="es")
    add_child(group, "Nia")
    running = Running(group, cards=[WEATHER], self_paced=True).deal()
    running.lay_out(royal_rage(f"{ONE_CARD_EACH}    seat3: 8 8 4 | - | - | -"))
    console, tablets = running.console, [running.seat(name) for name in (*NAMES, "Nia")]
    running.take_turn()
    assert console.tap(control(console.html, "ask-everybody"))["ok"]
    show = control(console.html, "show-totals")

    choose(tablets[0], 1), choose(tablets[1], 2)
    assert "could tell who chose what" in console.tap(show)["message"]
    choose(tablets[2], 2)
    assert not console.tap(show)["ok"]
    choose(tablets[3], 1)
    assert tablets[0].do("go-on")["ok"]
    assert console.tap(show)["ok"]

    assert words(tablets[0].regions["stage"]).endswith("Sun 2 Rain 2")
    assert words(tablets[1].regions["stage"]).endswith("Sol 2 Lluvia 2")
    assert not any(name in tablets[0].regions["stage"] for name in NAMES)
    assert not console.do("undo")["ok"]
    running.play_until("play")


def test_the_adults_own_question_can_be_a_scale_across_tables(class_of):
    running = Running(class_of(5), tables=2).deal()
    console, tablets = running.console, [running.seat(f"Kid{n}") for n in range(5)]
    console.do("ask", wording="How ready are you?", kind="scale")
    for tablet, number in zip(tablets[:4], (5, 5, 1, 1), strict=True):
        choose(tablet, number)

    console.tap(control(console.html, "show-totals"))

    totals = "1 Not at all 2 2 0 3 0 4 0 5 Very much 2"
    assert all(words(each.regions["stage"]).endswith(totals) for each in tablets)
    assert Response.objects.filter(answer="5 of 5").count() == 2
    console.tap(control(console.html, "put-away"))
    choose(tablets[4], 3)


def test_the_sessions_page_has_a_polls_totals(poll, client_of, owner):
    console, tablets = poll
    for tablet, number in zip(tablets, (5, 5, 2), strict=False):
        choose(tablet, number)
    console.do("go-on")

    page = client_of(owner).get(reverse("paperwork:session", args=[console.identity.room_id]))

    assert "1 0 chose it 2 1 chose it 3 0 chose it 4 0 chose it 5 2 chose it" in words(page.text)


@pytest.fixture
def poll(class_of):
    running = Running(class_of(8)).deal()
    running.console.do("ask", wording="How ready are you?", kind="scale")
    return running.console, [running.seat(f"Kid{n}") for n in range(8)]


@pytest.mark.parametrize("chosen", [(1, 1, 1), (5, 5, 5, 1), (4, 4, 5, 5, 1)])
def test_totals_stay_with_the_adult_when_all_chose_alike_or_one_alone(poll, chosen):
    console, tablets = poll
    for tablet, number in zip(tablets, chosen, strict=False):
        choose(tablet, number)

    assert "who chose what" in console.tap(control(console.html, "show-totals"))["message"]
    assert 'class="counts"' not in tablets[7].html
    assert '<div class="private"><div class="counts">' in console.regions["sharing"]


def test_showing_totals_again_does_not_single_out_who_answered_since(poll):
    console, tablets = poll

    def are_shown():
        shown = console.tap(control(console.html, "show-totals"))["ok"]
        return shown and console.tap(control(console.html, "put-away"))["ok"]

    outcomes = []
    for tablet, number in zip(tablets, (1, 2, 2, 1, 1, 1, 2, 2), strict=True):
        choose(tablet, number)
        outcomes.append(are_shown())

    assert outcomes == [False, False, False, True] * 2
    assert are_shown()


@pytest.mark.parametrize(
    "choices", ["", "Yes", "Yes\nYes", "\n".join("abcdefghi"), "a\n" + "b" * 200]
)
def test_own_choices_must_be_something_to_choose_from(running, choices):
    reply = running.console.do("ask", wording="Which?", kind="choices", choices=choices)
    assert "Give 2 to 8 choices" in reply["message"]


def test_during_a_question_the_console_names_one_child_as_next(group):
    running = Running(group, "circle").deal()
    assert "Next: Theo" in words(running.console.html)
    running.play_until("question")
    assert "Theo’s turn Round 1" in words(running.console.html)


@pytest.fixture
def drawn(running):
    response = running.ask("Maya")
    assert running.seat("Maya").do("draw", response=response, drawing=DRAWING)["ok"]
    return response


def test_a_drawing_is_shown_only_while_the_child_and_the_adult_both_agree(running, drawn):
    console, maya, theo = running.console, running.seat("Maya"), running.seat("Theo")
    assert not maya.do("agree-to-show", response=drawn, on=True)["ok"]
    console.tap(control(console.html, "ask-to-show"))
    assert not theo.do("agree-to-show", response=drawn, on=True)["ok"]
    assert "123 45" not in theo.html

    maya.tap(control(maya.html, "show-drawing"))
    assert "123 45" in theo.html

    maya.tap(control(maya.html, "hide-drawing"))
    assert "123 45" not in theo.html
    assert "Maya would rather not" in words(console.html)
    assert not maya.do("agree-to-show", response=drawn, on=True)["ok"]


def test_the_yes_or_no_about_a_drawing_shows_from_any_table(class_of):
    running = Running(class_of(4), tables=2).deal()
    console, name = running.console, running.seating()[1][0]
    artist, drawn = running.seat(name), running.ask(name)
    artist.do("draw", response=drawn, drawing=DRAWING)
    console.do("ask-to-show", response=drawn)
    assert f"{name} is being asked" in words(console.html)

    artist.do("agree-to-show", response=drawn, on=True)
    assert f"{name} said yes. The drawing is on show at Table 2." in words(console.html)
    artist.do("agree-to-show", response=drawn, on=False)
    assert f"{name} would rather not" in words(console.html)

    assert console.tap(control(console.html, "drop-offer-2"))["ok"]
    assert "would rather not" not in console.html


@pytest.mark.parametrize("then", ["pause", "flag", "away", "step"])
def test_a_drawing_comes_down_when_something_happens(running, drawn, then):
    running.console.do("ask-to-show", response=drawn)
    running.seat("Maya").do("agree-to-show", response=drawn, on=True)
    about = {"response": drawn, "seat": running.seat_pk("Maya"), "away": "out", "step": "close"}
    assert running.console.do(then, on=True, **about)["ok"]
    assert "123 45" not in running.seat("Theo").html + running.table_screen().html
