"""Screens on a network that drops, stalls or filters, and on a server that dies."""

import re
import time

import pytest
from playwright.sync_api import expect

from sessions.live.gate import TAP_LIFETIME_MS
from sessions.live.models import Action
from sessions.records.models import CheckIn, Concern, QuickNote, Response
from tests.browser import words
from tests.browser.room import (
    button,
    expect_phase,
    open_console,
    open_tablet,
    stage,
    take_a_step,
    version,
)
from tests.browser.wifi import Wifi
from tests.browser.words import ask, eventually, expect_stored, reconnecting
from tests.live.rooms import Running


@pytest.fixture
def wifi(server):
    with Wifi(server) as relay:
        yield relay


@pytest.fixture
def running(transactional_db, group):
    return Running(group).deal()


def notes():
    return list(QuickNote.objects.order_by("pk").values_list("text", flat=True))


def test_a_tablet_that_was_offline_says_so_and_catches_up(new_page, wifi, running):
    response = ask(running, "Maya")
    tablet = open_tablet(new_page, wifi, running.seat("Maya"))
    words.start_typing(tablet, "My dog")
    wifi.cut()
    tablet.keyboard.type(" helps")
    button(tablet, "Send").click()
    ask(running, "Theo", "What is new?")
    expect(reconnecting(tablet)).to_be_visible()
    expect(words.answer_box(tablet)).to_have_value("My dog helps")
    expect(words.answer_box(tablet)).not_to_be_editable()

    wifi.mend()

    expect(tablet.get_by_role("heading", name="What is new?")).to_be_visible()
    expect(reconnecting(tablet)).to_be_hidden()
    assert words.stored(response, "answer") == "My dog helps"
    assert " dog" not in words.kept(tablet)


@pytest.mark.services
def test_a_socket_that_looks_open_and_is_dead_is_replaced(new_page, wifi, running):
    response = ask(running, "Maya")
    tablet = open_tablet(new_page, wifi, running.seat("Maya"))
    button(tablet, "Draw it").click()
    words.draw_line(tablet, 0.3)
    ask(running, "Theo", "What is new?")
    expect(stage(tablet)).to_contain_text("What is new?")

    wifi.deaden()
    button(tablet, "Send").click()
    running.console.do("pause", on=True)

    expect_phase(tablet, "paused")
    eventually(lambda: words.points_in_each_line(response), [2])


@pytest.mark.services
def test_a_tablet_that_slept_catches_up(new_page, wifi, running):
    tablet = open_tablet(new_page, wifi, running.seat("Maya"))
    ask(running, "Maya")
    words.start_typing(tablet, "My dog")
    debugger = tablet.context.new_cdp_session(tablet)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    wifi.deaden()
    ask(running, "Theo", "What is new?")

    debugger.send("Debugger.disable")

    expect(stage(tablet)).to_contain_text("What is new?")
    expect(words.answer_box(tablet)).to_have_value("My dog")


@pytest.mark.services
@pytest.mark.parametrize("blocks_sockets", [False, True], ids=["socket", "plain requests"])
def test_a_tap_that_the_network_delivers_late_is_not_played(
    new_page, wifi, running, blocks_sockets
):
    wifi.blocks_sockets = blocks_sockets
    tablet = open_tablet(new_page, wifi, running.seat("Maya"))
    response = ask(running, "Maya")
    expect_phase(tablet, "question")
    wifi.hold()
    button(tablet, "Pass").click()
    expect(reconnecting(tablet)).to_be_visible()
    expect(tablet.locator("#toast:visible")).to_contain_text("That did not get through.")

    wifi.mend()

    expect(reconnecting(tablet)).to_be_hidden()
    button(tablet, "I said it").click()
    expect_stored(response, "status", Response.Status.ANSWERED)
    assert not Action.objects.filter(name="pass").exists()


def tap_twice(page, control):
    """The touches carry their own times, so a slow machine does not pull them apart."""
    box, now = control.bounding_box(), time.time()
    finger = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}]
    screen = page.context.new_cdp_session(page)
    for step, (kind, points) in enumerate([("touchStart", finger), ("touchEnd", [])] * 2):
        touch = {"type": kind, "touchPoints": points, "timestamp": now + step * 0.06}
        screen.send("Input.dispatchTouchEvent", touch)


def test_a_doubled_tap_counts_once(new_page, server, running, owner):
    table = open_tablet(new_page, server, running.table_screen(), has_touch=True)
    tap_twice(table, button(table, "Mark this moment"))
    expect(table.get_by_text("Marked.")).to_be_visible()
    console = open_console(new_page, server, running, owner)
    before = version(console)

    button(console, "Skip this turn").dblclick()

    expect(stage(console)).to_have_attribute("data-version", str(before + 1))
    button(console, "Pause all screens").click()
    expect_phase(table, "paused")
    assert Action.objects.filter(name="skip-turn").count() == 1
    assert QuickNote.objects.filter(is_mark=True).count() == 1


def test_a_note_whose_answer_was_lost_is_stored_once(new_page, wifi, running, owner):
    console = open_console(new_page, wifi, running, owner)
    words.start_note(console, "A calm start")
    wifi.hold_answers()
    button(console, "Save note").click()
    eventually(notes, ["A calm start"])
    wifi.deaden()
    wifi.cut()
    wifi.mend()

    console.reload()

    eventually(lambda: "calm" in words.kept(console), False)
    words.start_note(console, "Then a giggle")
    button(console, "Save note").click()
    eventually(notes, ["A calm start", "Then a giggle"])


@pytest.mark.services
def test_what_the_adult_records_in_an_outage_arrives_whole(new_page, wifi, running, owner):
    response = ask(running, "Maya")
    console = open_console(new_page, wifi, running, owner)
    words.start_note(console, "A loud day")
    wifi.cut()
    button(console, "Save note").click()
    button(console, "Close").click()
    words.start_jot(console, "Maya", "He shouts")
    console.get_by_role("heading", level=1).click()
    words.start_jot(console, "Maya", " at night")
    button(console, "Flag a concern").click()
    expect(reconnecting(console)).to_be_visible()

    wifi.mend()

    expect(console.get_by_label("The exact words")).to_have_value("He shouts at night")
    assert words.stored(response, "jot") == "He shouts at night"
    assert notes() == ["A loud day"]


@pytest.mark.services
def test_an_end_that_the_network_delivers_late_ends_nothing(new_page, wifi, running, owner):
    console = open_console(new_page, wifi, running, owner)
    button(console, "Wrap up").click()
    expect(button(console, "End the session")).to_be_visible()
    wifi.cut()
    button(console, "End the session").click()
    console.wait_for_timeout(TAP_LIFETIME_MS)
    waiting = console.locator(".tapped")
    expect(waiting).to_have_count(1)

    wifi.mend()

    expect(waiting).to_have_count(0)
    assert not running.room.has_ended


@pytest.mark.services
@pytest.mark.parametrize("blocks_sockets", [False, True], ids=["socket", "plain requests"])
def test_wrapping_up_warns_of_a_child_who_is_still_typing(
    new_page, wifi, server, running, owner, blocks_sockets
):
    wifi.blocks_sockets = blocks_sockets
    tablet = open_tablet(new_page, wifi, running.seat("Maya"))
    console = open_console(new_page, server, running, owner)
    ask(running, "Maya")

    def warns():
        drawer = console.request.get(
            server.url + button(console, "Wrap up").get_attribute("hx-get")
        )
        assert "My dog" not in drawer.text() or "Read this" in drawer.text()
        return "Maya</bdi> is still typing" in drawer.text()

    words.start_typing(tablet, "My dog")
    eventually(warns, True)
    tablet.locator("#typing [data-send]").click()
    eventually(warns, False)


@pytest.mark.services
def test_closing_a_console_with_unsent_words_asks_first(new_page, wifi, running, owner):
    console = open_console(new_page, wifi, running, owner)
    words.start_note(console, "A loud day")
    wifi.cut()
    button(console, "Save note").click()
    expect(reconnecting(console)).to_be_visible()

    with console.expect_event("dialog") as asked:
        console.close(run_before_unload=True)
    asked.value.dismiss()

    assert asked.value.type == "beforeunload"
    wifi.mend()
    eventually(notes, ["A loud day"])


def test_screens_and_words_outlast_a_killed_server(new_page, server, running, owner):
    typed = ask(running, "Maya")
    maya = open_tablet(new_page, server, running.seat("Maya"))
    words.start_typing(maya, "My dog")
    drawn = ask(running, "Theo", "What is new?")
    theo = open_tablet(new_page, server, running.seat("Theo"))
    button(theo, "Draw it").click()
    console = open_console(new_page, server, running, owner)
    button(console, "Flag a concern").click()
    console.get_by_label("The exact words").fill("It hurts")
    loads = []
    for page in maya, theo, console:
        page.on("load", lambda loaded: loads.append(loaded))

    server.kill()
    try:
        console.keyboard.type(" a lot")
        button(console, "Close").click()
        words.start_jot(console, "Theo", "A new bike")
        words.draw_line(theo, 0.3)
        for tablet in maya, theo:
            button(tablet, "Send").click()
    finally:
        server.start()

    expect_stored(typed, "answer", "My dog")
    eventually(lambda: words.points_in_each_line(drawn), [2])
    expect_stored(drawn, "jot", "A new bike")
    expect_stored(Concern.objects.get(), "words", "It hurts a lot")
    button(console, "Pause all screens").click()
    for page in maya, theo, console:
        expect_phase(page, "paused")
        expect(reconnecting(page)).to_be_hidden()
    assert loads == []


@pytest.mark.services
def test_a_whole_session_works_where_sockets_are_blocked(new_page, wifi, group, owner):
    wifi.blocks_sockets = True
    running = Running(group)
    console, tablet = open_console(new_page, wifi, running, owner), new_page()
    tablet.goto(f"{wifi.tablet_url}/join/")
    tablet.get_by_role("textbox").fill(running.room.row.code)
    button(tablet, "Join").click()
    console.locator(".knock").get_by_role("button", name="Maya").click()
    expect(tablet.get_by_text("Hello, Maya!")).to_be_visible()
    tablet.wait_for_load_state()

    console.locator("#step-check-in").click()
    tablet.locator("label.feeling").first.click()
    button(tablet, "3").click()
    expect(button(tablet, "3")).to_be_hidden()
    button(console, "Deal the cards").click()
    for page in console, tablet:
        expect_phase(page, "play")
    take_a_step([tablet, console])
    response = ask(running, "Maya")
    expect(stage(tablet)).to_contain_text(response.wording)
    words.start_typing(tablet, "My dog")
    button(tablet, "Send").click()
    expect(console.locator("#now")).to_contain_text("My dog")
    words.start_jot(console, "Maya", "Smiled")
    button(console, "Go on").click()
    button(console, "Wrap up").click()
    button(console, "End the session").click()

    expect(tablet).to_have_url(re.compile("/goodbye/"))
    expect(console).not_to_have_url(re.compile("/console/"))
    response.refresh_from_db()
    assert (response.answer, response.jot) == ("My dog", "Smiled")
    assert CheckIn.objects.get().size == 3
    assert wifi.sockets_refused


def test_the_connection_check_says_whether_sockets_get_through(new_page, wifi):
    tablet = new_page()
    tablet.goto(f"{wifi.tablet_url}/check/")
    expect(tablet.get_by_text("Instant updates work too.")).to_be_visible()

    wifi.blocks_sockets = True
    tablet.reload()

    expect(tablet.get_by_text("This network blocks instant updates")).to_be_visible()


def test_a_tablet_plays_without_websocket_or_storage(new_page, server, running):
    response, tablet = ask(running, "Maya"), new_page()
    tablet.add_init_script(
        """delete window.WebSocket;
        Storage.prototype.setItem = () => { throw new DOMException("Full"); };"""
    )
    tablet.goto(f"{server.tablet_url}/check/")
    expect(tablet.get_by_text("This network blocks instant updates")).to_be_visible()

    tablet.goto(server.tablet_url + running.seat("Maya").path)
    words.start_typing(tablet, "My dog")
    button(tablet, "Send").click()

    expect_stored(response, "answer", "My dog")
