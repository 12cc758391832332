"""What is asked of, or done to, the whole room, and which tables wait for the adult."""

import pytest
from django.urls import reverse

from sessions.live.screens.render import Renderer
from sessions.records.models import Response
from tests.live.clients import Shown
from tests.live.rooms import Running
from tests.live.test_class import control, tile, words
from tests.live.test_listening import press
from tests.live.test_sharing import WEATHER


def phases(running):
    return [running.room.phase(table) for table in running.room.tables.values()]


def test_counted_hands_belong_to_no_child_and_are_kept(class_of, client_of, owner):
    running = Running(class_of(12), "circle", cards=[WEATHER]).deal()
    projector, name = running.table_screen(), running.play_until("question")
    press(projector, "count-hands")
    response = running.table.queue[0].response_id

    assert running.console.do("hands", response=response, row=1, value=9)["ok"]
    assert not projector.do("hands", response=response, row=2, value=1)["ok"]
    assert projector.do("hands", response=response, row=0, value=1)["ok"]
    assert not running.seat("Kid0").do("hands", response=response, row=0, value=5)["ok"]
    assert '<option value="9" selected>9</option>' in " ".join(projector.html.split())
    assert words(running.seat("Kid0").regions["stage"]).endswith("Sun 1–2 Rain 9")
    press(running.console, "go-on")
    assert projector.phase == "play"
    running.end()

    assert running.statuses() == [(name, "withdrawn"), (None, "answered")]
    page = client_of(owner).get(reverse("paperwork:session", args=[running.pk]))
    assert "Sun or rain? Show of hands Sun 1–2 hands Rain 9 hands" in words(page.text)


def test_a_question_to_the_room_is_one_record_that_only_the_adult_takes_on(class_of):
    running = Running(class_of(6), tables=3, self_paced=True).deal()
    console, shared, child = running.console, running.table_screen(2), running.seat("Kid0")
    console.do("ask", wording="Who felt left out?", room=True)
    response = Response.objects.get()

    assert (response.child, phases(running)) == (None, ["question"] * 3)
    for screen in (shared, child):
        assert "For everybody Who felt left out?" in words(screen.html)
        assert not screen.controls("said", "pass", "play")
        for tap in ("said", "pass", "go-on", "count-hands", "type"):
            assert not screen.do(tap, response=response.pk, answer="Me")["ok"]
    assert not console.do("said", response=response.pk)["ok"]
    assert "waiting for you" not in console.regions["alerts"]
    press(console, "go-on")

    assert phases(running) == ["play"] * 3


@pytest.mark.parametrize("room", [True, False])
def test_a_question_to_all_is_approved_changed_and_put_away_at_every_table(class_of, room):
    running = Running(class_of(6), tables=3, approve_first=True).deal()
    console = running.console

    def wordings():
        return {table.queue[0].response.wording for table in running.room.tables.values()}

    console.do("ask", room=room)
    first = wordings()
    press(console, "swap")
    press(console, "approve")
    assert (len(wordings() | first), phases(running)) == (2, ["question"] * 3)
    assert "Go on, all tables" in console.html
    result = running.gate.act(console.identity, console.message_for({"do": "go-on"}))

    assert (phases(running), result.only_table) == (["play"] * 3, None)
    assert not Response.objects.filter(how="said")


def test_a_new_game_is_dealt_at_every_table_or_only_at_one(class_of):
    running = Running(class_of(6), tables=3).deal()

    def games():
        return [table.play.game.key for table in running.room.tables.values()]

    assert running.console.do("new-game", game="garbage")["ok"]
    assert running.console.do("new-game", game="color-match", only=True)["ok"]

    assert games() == ["color-match", "garbage", "garbage"]


def test_a_class_gathers_for_questions_only_and_spreads_out_for_cards(class_of):
    running = Running(class_of(12), tables=3).deal()
    console, screens = running.console, [running.table_screen(number) for number in (1, 2, 3)]
    running.ask("Kid2")

    assert "at one table" in console.do("new-game", game="circle")["message"]
    assert all(f"Kid{n}" in screens[2].html for n in range(12))
    assert "at 3 tables" in console.do("new-game", game="garbage")["message"]

    assert (list(map(len, running.seating())), phases(running)) == ([4] * 3, ["play"] * 3)
    assert len({screen.marks["table"] for screen in screens}) == 3


def second_tile(running):
    """With every tablet awake."""
    shown, awake = Shown(), {each.pk for each in running.room.devices.values()}
    shown.regions = Renderer(running.room, awake).screen(running.console.identity).regions
    return tile(shown, 2)


@pytest.mark.parametrize("cause", ["no tablet", "paused seat", "drawing", "unanswered", "all out"])
def test_a_table_where_nobody_can_act_is_marked(class_of, cause):
    running = Running(class_of(4), tables=2, self_paced=True).deal()
    console, table = running.console, list(running.room.tables.values())[1]
    on_turn = running.room.name_of(table.seat_of(table.play.turn))
    (other,) = set(running.seating()[1]) - {on_turn}
    tablet, _theirs = running.seat(on_turn), running.seat(other)
    assert "Waiting" not in second_tile(running)

    if cause == "no tablet":
        console.do("remove-device", device=tablet.identity.device_id)
    elif cause == "paused seat":
        console.do("pause-seat", seat=running.seat_pk(on_turn), on=True)
    elif cause == "drawing":
        drawn = running.ask(on_turn)
        tablet.do("draw", response=drawn, drawing=[{"color": 0, "points": [1, 2]}])
        console.do("ask-to-show", response=drawn)
        tablet.do("agree-to-show", response=drawn, on=True)
    elif cause == "unanswered":
        console.do("remove-device", device=running.seat(other).identity.device_id)
        console.do("ask", wording="One word?")
        assert "Waiting" not in second_tile(running)
        tablet.tap(control(tablet.html, "said"))
    else:
        for name in (on_turn, other):
            console.do("away", seat=running.seat_pk(name), away="out")

    assert "Waiting for you" in second_tile(running)
