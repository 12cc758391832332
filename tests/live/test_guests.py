"""Renaming and removing a guest while the session runs."""

import pytest

from sessions.live.models import Device
from sessions.records.models import Session
from tests.live.rooms import Running


def test_a_guest_is_renamed_on_every_screen_and_in_the_record(running):
    console = running.console
    for name in ("Mum", "Ms. Ortiz"):
        console.do("add-guest", name=name)
    seat = running.seat_pk("Mum")

    for name in ("", "maya", "ms. ortiz", "x" * 61):
        assert console.do("rename-guest", seat=seat, name=name)["message"]
    for name in ("mum", " Mom "):
        assert console.do("rename-guest", seat=seat, name=name)["ok"]

    assert "Mom" in running.table_screen().html
    assert Session.objects.get().guest_names == ["Mom", "Ms. Ortiz"]


@pytest.mark.parametrize("moment", ["on turn", "asked", "moved to another table"])
def test_a_removed_guest_leaves_the_record_and_the_game_goes_on(running, moment):
    console = running.console
    console.do("add-guest", name="Mom")
    seat, tablet = running.seat_pk("Mom"), running.seat("Mom")
    if moment == "on turn":
        while running.on_turn() != "Mom":
            assert console.do("skip-turn")["ok"]
    elif moment == "asked":
        running.ask("Mom")
    else:
        console.do("add-table")
        assert console.do("change-table", seat=seat, table=max(running.room.tables))["ok"]

    assert console.do("remove-guest", seat=seat)["ok"]

    assert not console.do("remove-guest", seat=seat)["ok"]
    assert not Device.objects.filter(pk=tablet.identity.device_id).exists()
    assert Session.objects.get().guest_names == []
    shown = console.html
    running.gate.rooms.clear()
    assert console.html == shown
    assert "Mom" not in shown
    assert (running.table.queue, running.on_turn() in ("Maya", "Theo", "Imani")) == ([], True)


def test_a_child_is_no_guest(running):
    for name in ("rename-guest", "remove-guest"):
        assert not running.console.do(name, seat=running.seat_pk("Maya"), name="Mom")["ok"]
    assert "Maya" in running.players()


@pytest.mark.parametrize("game", ["royal-rage", "garbage", "color-match", "circle"])
def test_last_weeks_guest_is_off_the_board_and_an_absent_child_is_not(group, game):
    first = Running(group, game).deal()
    first.console.do("add-guest", name="Mom")
    assert "Mom" in first.table_screen().html
    first.end()

    second = Running(group, carry_on=True, children=group.current_children()[:2]).deal()

    assert second.players()[2:] == ["(Imani)", "(Guest)"]
    for screen in (second.table_screen(), second.seat("Theo"), second.console):
        assert "Imani" in screen.regions["stage"]
        assert "Guest" not in screen.html
