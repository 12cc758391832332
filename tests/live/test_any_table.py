"""Guests, and what the adult decides at a single table."""

from sessions.live.models import Seat
from sessions.live.screens.render import Renderer
from sessions.records.models import Session
from sessions.roster.models import Child
from tests.live.rooms import Running
from tests.live.test_class import control, words


def test_a_guest_plays_for_one_session_and_gets_no_record(running, group):
    children, console = Child.objects.count(), running.console
    assert console.do("add-guest", name=" Mom ", language="es")["ok"]
    assert console.do("add-guest", name="Ms. Ortiz")["ok"]
    for name in ("", "mom", "Maya", "x" * 61):
        assert console.do("add-guest", name=name)["message"]
    mom, response = running.seat("Mom"), running.ask("Mom")

    assert running.players()[-2:] == ["Mom", "Ms. Ortiz"]
    assert mom.screen.frame["language"] == "es"
    assert not running.seat("Ms. Ortiz").do("said", response=response)["ok"]
    assert mom.do("said", response=response)["ok"]
    running.end()

    assert (Child.objects.count(), running.statuses()) == (children, [(None, "answered")])
    assert list(Session.objects.get().guest_names) == ["Mom", "Ms. Ortiz"]
    assert not Seat.objects.filter(guest_name="Mom").exists()
    assert Running(group, carry_on=True).players()[-2:] == ["(Guest)", "(Guest)"]


def test_an_adults_tablet_does_not_speak_of_their_grown_up(running):
    running.console.do("add-guest", name="Mom")
    mom, maya = running.seat("Mom"), running.seat("Maya")
    running.console.do("said", response=running.take_turn())
    assert "Your grown-up will say" in maya.html
    assert "Your group leader will say" in mom.html
    running.console.do("step", step="check-in")
    assert "You can say it" in mom.html
    mom.do("break", on=True)
    assert "Your group leader knows" in mom.html


def test_the_console_shows_who_is_typing(running):
    maya = running.seat("Maya")
    running.ask("Maya")
    screen = Renderer(running.room, (), {maya.identity.device_id}).screen(running.console.identity)
    assert "Maya is typing or drawing" in words(screen.regions["now"])
    assert screen.regions["children"].count("typing") == 1


def test_undo_waits_until_the_game_is_in_view_again(running):
    console, before = running.console, running.play("stash-0").state()
    console.do("step", step="check-out")

    assert "Go back to the game" in console.do("undo")["message"]

    assert running.state() == before
    console.do("step", step="play")
    assert console.do("undo")["ok"]


def handed_over(running):
    link = running.console.do("table-screen", hand_over=True)["link"]
    return running.viewer(running.room.devices[link.split("/")[2]])


def test_always_wait_for_me_holds_on_a_shared_screen_that_has_a_console(group):
    running = Running(group, self_paced=False).deal().lay_out()
    shared = running.table_screen()
    shared.do("said", response=running.take_turn())

    assert (shared.controls("play"), shared.do("go-on")["ok"]) == ([], False)

    computer = handed_over(running)
    assert computer.tap(computer.controls("play")[0])["ok"]


def test_a_handed_over_computer_lets_a_waiting_question_through(group):
    running = Running(group, approve_first=True).deal().lay_out()
    shared, computer = running.table_screen(), handed_over(running)
    running.take_turn()

    assert not shared.do("approve")["ok"]
    computer.tap(control(computer.html, "approve"))
    assert computer.phase == "question"


def test_handing_over_strands_no_other_table(class_of):
    running = Running(class_of(4), tables=2, approve_first=True).deal()
    running.console.do("ask")
    handed_over(running)
    assert running.table_screen(2).phase == "question"


def test_the_console_says_when_it_cannot_see_a_hand(group):
    running = Running(group, "color-match").deal()
    assert "tap the cards here" in running.console.regions["now"]
    running.seat(running.on_turn())
    assert "only on their tablet" in running.console.regions["now"]
