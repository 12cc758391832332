"""A class at several tables: letting it in, and seeing who needs the adult."""

import re
from datetime import timedelta

import pytest

from games.registry import GAMES
from sessions.live.models import Device
from sessions.live.screens.render import Renderer
from tests.live.clients import data_of
from tests.live.rooms import Running


def words(html):
    return " ".join(re.sub(r"<[^>]*>", "", html).split())


def control(html, name):
    return data_of(re.search(rf'<button[^>]*id="{name}"[^>]*>', html)[0])


def tile(console, number):
    return words(re.search(rf'<a id="table-{number}".*?</a>', console.regions["tables"], re.S)[0])


def says_it_is(running, name):
    tablet = running.knock()
    assert tablet.send("claim", seat=running.seat_pk(name))["ok"]
    return tablet


def test_a_class_taps_its_names_and_one_tap_lets_it_in(class_of):
    running = Running(class_of(24), tables=6)
    tablets = {f"Kid{n}": says_it_is(running, f"Kid{n}") for n in range(24)}
    assert {tablet.phase for tablet in tablets.values()} == {"waiting"}
    assert len({Device.objects.get(slug=t.identity.slug).badge for t in tablets.values()}) == 24
    knocks = running.keep_knocking().console.regions["knocks"]
    assert knocks.count("<button") == 25

    assert running.console.tap(control(knocks, "let-all-in"))["ok"]

    for number, names in enumerate(running.seating(), 1):
        for name in names:
            assert f"Hello, {name}!" in words(tablets[name].html)
            assert f"Your table: {number}" in words(tablets[name].html)


def test_letting_all_in_takes_only_what_the_adult_saw_and_nothing_in_doubt(class_of):
    running = Running(class_of(6))
    sure, fickle = says_it_is(running, "Kid0"), says_it_is(running, "Kid1")
    twins = [says_it_is(running, "Kid2"), says_it_is(running, "Kid2")]
    assert "on more than one tablet" in running.console.regions["knocks"]
    seen = control(running.console.regions["knocks"], "let-all-in")
    fickle.send("claim", seat=running.seat_pk("Kid3"))
    later = says_it_is(running, "Kid4")

    running.console.tap(seen)

    assert sure.phase == "lobby"
    assert {each.phase for each in (fickle, later, *twins)} == {"waiting"}


def test_names_show_only_while_joining_is_open_and_by_default_only_for_a_class(class_of, group):
    big, small = Running(class_of(4)), Running(group)
    big.seat("Kid1")
    pupil, visitor = big.knock(), small.knock()
    assert ("Kid0" in pupil.html, "Kid1" in pupil.html, "Maya" in visitor.html) == (
        True,
        False,
        False,
    )
    assert not visitor.send("claim", seat=small.seat_pk("Maya"))["ok"]

    small.console.do("setting", name="offer_names", on=True)
    assert "Maya" in visitor.html
    visitor.send("claim", seat=small.seat_pk("Maya"))
    assert "That is not me" in visitor.html

    big.deal(), small.deal()
    assert ("Kid0" in pupil.html, "Maya" in visitor.html) == (False, False)


def test_a_tablet_that_left_is_set_aside(group):
    running = Running(group)
    running.knock()
    assert "wants to join" in running.console.regions["knocks"]
    for device in running.room.devices.values():
        device.knocked_at -= timedelta(minutes=1)
    assert "wants to join" not in running.console.regions["knocks"]
    assert "left or fell asleep" in running.console.regions["knocks"]


def test_a_tile_and_an_alert_say_what_a_table_needs(class_of):
    running = Running(class_of(12), tables=4, self_paced=False).deal()
    console, (_, second, third, fourth) = running.console, running.seating()
    running.seat(second[0]).do("break", on=True)
    typed = running.ask(third[1])
    running.seat(third[1]).do("type", response=typed, answer="Purple giraffes")
    running.seat(fourth[0])
    running.table_screen(1)
    console.do("flag", seat=running.seat_pk(second[1]))

    assert f"Break: {second[0]}" in tile(console, 2)
    assert f"Unread: {third[1]} Waiting for you" in tile(console, 3)
    assert f"Offline: {fourth[0]}" in tile(console, 4)
    alerts = [words(each) for each in console.regions["alerts"].split("</p>")[:-1]]
    assert sorted(each[:7] for each in alerts) == [f"Table {n}" for n in (1, 2, 2, 2, 3, 3, 4)]
    assert "giraffes" not in console.regions["alerts"] + console.regions["tables"]
    awake = Renderer(running.room, {each.pk for each in running.room.devices.values()})
    console = awake.screen(console.identity)
    assert "Offline" not in console.regions["tables"]
    assert tile(console, 1).endswith("is playing")


def test_a_table_that_pauses_itself_leaves_pause_all_as_it_is(class_of):
    group = class_of(6)
    running = Running(group, tables=3).deal()
    screens = [running.table_screen(number) for number in (1, 2, 3)]
    for screen in screens[1:]:
        screen.do("pause", on=True)
    console = running.console_of(group.owner, 2)

    assert "Pause all screens" in console.regions["tools"]
    assert "Table 3 paused itself" in console.regions["alerts"]
    console.tap(control(console.regions["next"], "resume"))
    assert [screen.phase for screen in screens] == ["play", "play", "paused"]


@pytest.mark.parametrize("carry_on", [True, False])
def test_tables_keep_their_numbers_and_children_next_week(class_of, carry_on):
    group = class_of(9)
    first = Running(group, tables=3).deal()
    first.console.do("end-game")
    first.console.do("change-table", seat=first.seat_pk("Kid0"), table=list(first.room.tables)[2])
    before = [sorted(names) for names in first.seating()]
    first.end()

    second = Running(group, tables=3, carry_on=carry_on)

    assert [sorted(names) for names in second.seating()] == before


def test_nobody_is_left_alone_at_last_weeks_table(class_of):
    group = class_of(6)
    Running(group, tables=2).end()
    here = [child for child in group.current_children() if child.name not in ("Kid0", "Kid2")]
    assert list(map(len, Running(group, tables=2, children=here).seating())) == [2, 2]


def test_a_class_sits_at_one_table_for_a_game_that_seats_it_and_then_spreads_out(class_of):
    running = Running(class_of(28), "circle", {"laps": 1}).deal()
    console = running.console
    assert list(map(len, running.seating())) == [28]
    running.play_until("over")
    assert "That was the last turn" in console.regions["now"]

    assert "seats 8 at a table" in console.do("new-game", game="garbage", only=True)["message"]
    for name in ("add-table", "add-table", "add-table", "share-out"):
        assert console.do(name)["ok"]
    assert list(map(len, running.seating())) == [7] * 4
    assert console.do("new-game", game="garbage")["ok"]


def test_nothing_live_names_a_game(settings):
    for path in (settings.BASE_DIR / "sessions" / "live").rglob("*.py"):
        assert not [key for key in GAMES if f'"{key}"' in path.read_text()], path
