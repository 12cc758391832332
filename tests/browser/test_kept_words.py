"""A child's answer outlives its tab, and nobody who has the tablet next can read it."""

import time

import pytest
from playwright.sync_api import expect

from sessions.live.models import Device, Seat
from sessions.records.models import Response
from tests.browser import words
from tests.browser.room import button, expect_phase, loaded, open_console, open_tablet
from tests.browser.wifi import Wifi
from tests.browser.words import ask, eventually, expect_stored
from tests.chromium import assert_accessible
from tests.live.rooms import Running
from tests.live.test_late_words import SCARED, move_the_seat

pytestmark = pytest.mark.services

BLOCK_STORAGE = """for (const name of ["sessionStorage", "localStorage"])
    Object.defineProperty(window, name, {get() { throw new DOMException("Blocked"); }});"""


@pytest.fixture
def running(server, group):
    return Running(group).deal()


def in_a_new_tab(closing, address):
    closing.close()
    tab = closing.context.new_page()
    tab.goto(address)
    return tab


def notice(page, text):
    return page.get_by_text(text).locator("visible=true")


def drafts_known():
    return sum(map(len, Seat.objects.values_list("unsent", flat=True)))


@pytest.mark.parametrize("comes_back_to", ["the link", "the join page"])
def test_words_sent_offline_outlive_the_tab(new_page, server, running, comes_back_to):
    response, maya = ask(running, "Maya"), running.seat("Maya")
    with Wifi(server) as wifi:
        tablet = open_tablet(new_page, wifi, maya)
        words.start_typing(tablet, SCARED)
        eventually(drafts_known, 1)
        wifi.cut()
        button(tablet, "Send").click()
        expect(notice(tablet, "Your answer is waiting.")).to_be_visible()
        assert "scared" not in words.kept(tablet)
        tablet.close()
        wifi.mend()

        path = maya.path if comes_back_to == "the link" else "/join/"
        tablet = in_a_new_tab(tablet, wifi.tablet_url + path)

        expect(notice(tablet, "got to your group leader.")).to_be_visible()
    assert (words.stored(response, "answer"), drafts_known()) == (SCARED, 0)
    assert "circledeck:words" not in words.kept(tablet)


def test_a_closed_tabs_drafts_can_be_sent_or_thrown_away_but_not_read(new_page, server, running):
    response = ask(running, "Maya")
    tablet = open_tablet(new_page, server, running.seat("Maya"))
    words.start_typing(tablet, SCARED)
    button(tablet, "Back").click()
    button(tablet, "Draw it").click()
    words.draw_line(tablet, 0.3)
    eventually(drafts_known, 2)

    tablet = loaded(in_a_new_tab(tablet, tablet.url))

    button(tablet, "Not yet").click()
    button(tablet, "Not yet").click()
    button(tablet, "Type it").click()
    expect(words.answer_box(tablet)).to_have_value("")
    assert "scared" not in tablet.content() + words.kept(tablet)
    button(tablet, "Back").click()
    for decision in "Throw it away", "Send it":
        button(tablet, "Finish my answer").click()
        button(tablet, decision).click()
    eventually(lambda: words.points_in_each_line(response), [2])
    eventually(drafts_known, 0)
    assert list(Response.objects.values_list("answer", flat=True)) == [""]


def test_a_tab_that_comes_back_later_cannot_read_its_draft_and_a_day_later_it_is_gone(
    new_page, server, running
):
    ask(running, "Maya")
    tablet = open_tablet(new_page, server, running.seat("Maya"))
    words.start_typing(tablet, SCARED)
    link = tablet.url
    tablet.goto(f"{server.tablet_url}/check/")
    tablet.clock.install(time=time.time() + 120)

    tablet.goto(link)

    expect(button(tablet, "Send it")).to_be_visible()
    assert "scared" not in tablet.content() + words.kept(tablet)
    tablet.evaluate(
        """() => { for (const [key, text] of Object.entries(localStorage)) {
            const kept = JSON.parse(text);
            localStorage[key] = JSON.stringify({...kept, at: kept.at - 24 * 3600_000 - 5000});
        }}"""
    )
    tablet.goto(f"{server.tablet_url}/join/")
    eventually(lambda: "circledeck:words" in words.kept(tablet), False)


@pytest.mark.parametrize("storage", ["works", "is blocked"])
def test_a_seat_move_asks_about_the_draft(new_page, server, running, storage):
    response, tablet = ask(running, "Maya"), new_page()
    if storage == "is blocked":
        tablet.add_init_script(BLOCK_STORAGE)
    tablet.goto(server.tablet_url + running.seat("Maya").path)
    words.start_typing(tablet, SCARED)

    move_the_seat(running)

    expect(button(tablet, "Send it")).to_be_enabled()
    assert "Maya" not in tablet.content()
    tablet.keyboard.press("Escape")
    button(tablet, "Send it").click()
    expect(notice(tablet, "Your answer got to your group leader.")).to_be_visible()
    assert words.stored(response, "answer") == SCARED


def test_a_computer_that_is_handed_over_plays_with_storage_blocked(new_page, server, running):
    for kind in Device.Own.values:
        running.console.do("table-screen", table=running.table.row.pk, hand_over=kind != "window")
        page = new_page()
        page.add_init_script(BLOCK_STORAGE)
        page.goto(server.url + Device.objects.get(own=kind).get_absolute_url())
        button(page, "Pause").click()
        button(page, "Go on").click()
        expect_phase(page, "play")


def test_a_draft_that_was_left_is_no_typing_and_wrap_up_asks_for_it(
    new_page, server, running, owner
):
    response = ask(running, "Maya")
    tablet = open_tablet(new_page, server, running.seat("Maya"))
    console = open_console(new_page, server, running, owner)
    words.start_typing(tablet, SCARED)
    expect(console.locator("#now")).to_contain_text("typing or drawing")
    button(tablet, "Back").click()
    expect(console.locator("#now")).to_contain_text("Maya is answering")

    button(console, "Wrap up").click()

    expect(console.get_by_text("Maya began an answer")).to_be_visible()
    expect(button(tablet, "Send it")).to_be_enabled()
    assert_accessible(tablet)
    button(tablet, "Send it").click()
    expect_stored(response, "answer", SCARED)
    expect(button(console, "Read it")).to_be_visible()


def test_after_the_session_notices_a_draft_that_is_sent_after_the_end(
    new_page, server, running, owner
):
    ask(running, "Maya")
    tablet = open_tablet(new_page, server, running.seat("Maya"))
    console = open_console(new_page, server, running, owner)
    words.start_typing(tablet, SCARED)
    running.end()
    console.get_by_label("Write the group summary").fill("We played")

    button(tablet, "Send it").click()

    console.get_by_role("link", name="Read it").click()
    expect(console.get_by_text(SCARED)).to_be_visible()
    expect(console.get_by_label("Write the group summary")).to_have_value("We played")
