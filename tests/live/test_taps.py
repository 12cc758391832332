"""The life of an action: what counts, what does not, and what makes other taps stale."""

import random
import time

import pytest

from sessions.live import move_writes
from sessions.live.actions import RULES
from sessions.live.gate import Gate
from sessions.live.models import Action
from sessions.records.models import QuickNote
from sessions.roster.models import Goal
from tests.games.positions import royal_rage
from tests.live.any_action import likely_fields
from tests.live.rooms import Running

FIRST_MOVE = {"do": "move", "move": "stash-0"}


def test_a_move_shows_on_every_screen_under_one_new_version(running):
    maya = running.seat("Maya")
    screens = [maya, running.seat("Theo"), running.table_screen(), running.console]
    before = maya.version

    assert maya.tap(maya.controls("play")[0])["ok"]

    assert running.state()["stacks"][0] == [1]
    assert {screen.version for screen in screens} == {before + 1}


def test_the_table_screen_plays_for_whoever_is_on_turn(running):
    assert running.table_screen().tap(FIRST_MOVE)["ok"]
    assert running.state()["stashes"][0] == [8, 8]


@pytest.mark.parametrize(
    ("name", "tap"),
    [
        pytest.param("Maya", {"do": "move", "move": "hand0-0"}, id="illegal"),
        pytest.param("Maya", {"do": "move", "move": "end"}, id="ending with a card to play"),
        pytest.param("Maya", {"do": "pick", "pick": "hand0"}, id="picking what has no place"),
        pytest.param("Theo", FIRST_MOVE, id="out of turn"),
        pytest.param("Maya", FIRST_MOVE | {"version": 1}, id="stale"),
        pytest.param("Maya", FIRST_MOVE | {"version": 999}, id="from the future"),
        pytest.param("Maya", FIRST_MOVE | {"version": None}, id="without a version"),
        pytest.param("Maya", FIRST_MOVE | {"id": ""}, id="without an id"),
        pytest.param("Maya", {"do": "win"}, id="unknown"),
    ],
)
def test_a_bad_tap_changes_nothing(running, name, tap):
    seat = running.seat(name)
    before = seat.screen, running.state(), Action.objects.count()

    reply = seat.tap(tap)

    assert not reply["ok"]
    assert "message" not in reply
    assert (seat.screen, running.state(), Action.objects.count()) == before


def test_a_seat_acts_as_itself_whatever_it_names(running):
    theo, maya = running.seat("Theo"), running.seat_pk("Maya")

    assert not theo.tap(FIRST_MOVE | {"seat": maya})["ok"]
    assert theo.do("break", on=True, seat=maya)["ok"]

    assert running.players() == ["Maya", "(Theo)", "Imani"]


def test_a_tablet_acts_on_its_own_table_whatever_it_names(class_of):
    running = Running(class_of(4), tables=2).deal()
    other = list(running.room.tables)[1]

    assert running.table_screen(1).do("pause", on=True, table=other)["ok"]

    assert [running.table_screen(n).phase for n in (1, 2)] == ["paused", "play"]


def test_a_doubled_tap_plays_one_card(running):
    running.lay_out(royal_rage("seat0: 8 W W |-|-|-\nseat1: 8 |-|-|-\nseat2: 8 |-|-|-"))
    maya = running.seat("Maya")
    taps = [maya.message_for(FIRST_MOVE) for _ in range(2)]

    assert [maya.tap(tap)["ok"] for tap in (*taps, taps[0])] == [True, False, False]
    assert running.state()["stashes"][0] == [8, "W"]


def test_a_tap_that_was_stuck_on_the_network_is_not_played_late(running):
    maya, now = running.seat("Maya"), int(time.time() * 1000)

    assert not maya.tap(FIRST_MOVE | {"at": now - 60_000})["ok"]
    assert maya.tap(FIRST_MOVE | {"at": now + 60_000})["ok"]


def test_a_retry_counts_once_even_after_a_restart(running):
    first = running.console.do("note", text="Settled fast", id="same")
    running.gate = Gate()
    second = running.console.do("note", text="Settled fast", id="same")

    assert (first["ok"], second["ok"], QuickNote.objects.count()) == (True, True, 1)


def test_a_process_notices_what_another_one_stored(running):
    maya, first = running.seat("Maya"), running.gate
    tap = maya.message_for(FIRST_MOVE)
    running.gate = Gate()
    running.play("stash-0")
    running.gate = first

    assert not maya.tap(tap)["ok"]
    assert maya.do("move", move="end")["ok"]


@pytest.mark.parametrize(
    "tap", [FIRST_MOVE, {"do": "skip-turn"}, {"do": "pause", "on": True}, {"do": "end-game"}]
)
def test_play_pause_and_undo_raise_the_version(running, tap):
    versions = [running.console.version]
    for each in (tap, {"do": "pause", "on": False} if tap["do"] == "pause" else {"do": "undo"}):
        assert running.console.tap(each)["ok"]
        versions.append(running.console.version)

    assert versions[0] < versions[1] < versions[2]


def test_what_goes_on_record_raises_the_revision_and_no_version(running):
    response, console, theo = running.take_turn(), running.console, running.seat("Theo")
    maya, version = running.seat("Maya"), console.version

    for screen, name, details in [
        (theo, "check-in", {"moment": "in", "feeling": "calm", "size": "2"}),
        (console, "jot", {"response": response, "text": "Breathing"}),
        (maya, "type", {"response": response, "answer": "A walk"}),
        (console, "read", {"response": response}),
        (console, "note", {"text": "Calm day"}),
        (console, "flag", {}),
        (running.table_screen(), "mark", {}),
    ]:
        revision = console.screen.revision
        assert screen.do(name, **details)["ok"]
        assert (console.version, console.screen.revision) == (version, revision + 1)


def test_a_check_in_a_break_an_answer_and_a_jot_are_never_stale(running):
    response, stale = running.take_turn(), {"version": 1}

    assert running.seat("Maya").do("said", response=response, **stale)["ok"]
    assert running.console.do("jot", response=response, text="A walk", **stale)["ok"]
    theo = running.seat("Theo")
    assert theo.do("check-in", moment="in", feeling="sad", size="3", **stale)["ok"]
    assert theo.do("break", on=True, **stale)["ok"]


def test_a_card_with_several_places_is_picked_up_and_can_be_put_back(running):
    running.lay_out(
        royal_rage("stacks: 1|-|-|-\nseat0: 8 W |-|-|-\nseat1: 8 |-|-|-\nseat2: 8 |-|-|-")
    )
    maya, before = running.seat("Maya"), running.state()

    assert maya.do("pick", pick="stash")["ok"]
    assert {"stash-0", "stash-1"} <= {each.get("move") for each in maya.controls("play")}
    assert running.console.do("undo")["ok"]

    assert (running.table.row.picked, running.state()) == ("", before)


def test_no_card_moves_while_a_question_shows(running):
    running.take_turn()
    assert not running.seat("Imani").tap(FIRST_MOVE)["ok"]


def test_a_move_that_cannot_be_logged_is_not_stored(running, monkeypatch):
    maya, state = running.seat("Maya"), running.state()
    before = maya.screen

    def fail(*_args, **_values):
        raise RuntimeError

    monkeypatch.setattr(move_writes, "insert", fail)
    with pytest.raises(RuntimeError):
        maya.tap(FIRST_MOVE)

    assert (maya.screen, running.state()) == (before, state)


def test_after_the_end_only_what_the_adult_recorded_is_taken(running, group):
    Goal.objects.create(group=group, child=group.current_children()[0], text="Waits for a turn")
    running.gate = Gate()
    response = running.take_turn()
    running.console.do("flag")
    running.end()

    fields = likely_fields(running.room, random.Random(1))
    taken = {name for name in RULES if running.console.send(name, **fields)["ok"]}

    about_concerns = {name for name in RULES if name.startswith("concern-")}
    assert taken == {"jot", "note", "check-in", "goal", "flag", *about_concerns}
    assert running.stored(response).jot == fields["text"]
