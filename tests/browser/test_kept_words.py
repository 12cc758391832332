"""A child's answer outlives its tab, and nobody who has the tablet next can read it."""

import time

import pytest
from playwright.sync_api import expect

from sessions.live.models import Device, Seat
from sessions.records.models import Response
from sessions.roster.models import Child
from tests.browser import words
from tests.browser.room import button, expect_phase, loaded, open_console, open_tablet
from tests.browser.test_every_child import VOICES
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
    eventually(drafts_known, 1)
    running.end()
    console.get_by_label("Write the group summary").fill("We played")
    console.get_by_label("Length in minutes").fill("27")
    expect(console.locator("#left-unsent")).to_contain_text("an answer by Maya")

    button(tablet, "Send it").click()

    button(console, "Read it").click()
    expect(console.get_by_text(SCARED)).to_be_visible()
    expect(console.get_by_text("Begun and not sent")).to_be_hidden()
    expect(console.get_by_label("Length in minutes")).to_have_value("27")
    eventually(Response.objects.filter(unread=True).count, 0)
    expect(console.get_by_label("Write the group summary")).to_have_value("We played")


def two_tabs(new_page, server, running, text):
    ask(running, "Maya")
    first = open_tablet(new_page, server, running.seat("Maya"))
    words.start_typing(first, text)
    eventually(drafts_known, 1)
    second = first.context.new_page()
    second.goto(first.url)
    expect(button(second, "Send it")).to_be_enabled()
    first.bring_to_front()
    return first, second


def answers():
    return list(Response.objects.values_list("answer", flat=True))


def test_a_second_tab_sends_the_draft_as_it_is_now_and_it_is_stored_once(new_page, server, running):
    first, second = two_tabs(new_page, server, running, "I was")
    first.keyboard.type(" scared")
    in_storage = "JSON.stringify({...localStorage})"
    eventually(lambda: second.evaluate(in_storage), first.evaluate(in_storage))

    button(second, "Send it").click()
    eventually(answers, ["I was scared"])
    button(first, "Send").click()

    expect(words.answer_box(first)).to_be_hidden()
    assert (answers(), drafts_known()) == (["I was scared"], 0)


def test_a_draft_that_goes_on_after_another_tab_threw_it_away_is_known(new_page, server, running):
    first, second = two_tabs(new_page, server, running, "I was")
    button(second, "Throw it away").click()
    eventually(drafts_known, 0)
    first.keyboard.type(" scared")
    eventually(drafts_known, 1)


def test_the_join_page_leads_to_a_draft_of_an_ended_session_in_its_language(
    new_page, server, group
):
    Child.objects.filter(name="Maya").update(language="es")
    running = Running(group).deal()
    ask(running, "Maya")
    tablet = new_page()
    tablet.goto(f"{server.tablet_url}/join/")
    tablet.evaluate(
        "link => localStorage['circledeck:last-link'] = link", running.seat("Maya").path
    )
    tablet.reload()
    tablet.locator("#way-back").click()
    tablet.locator("#type").click()
    expect(words.answer_box(tablet)).to_be_focused()
    tablet.keyboard.type(SCARED)
    eventually(drafts_known, 1)
    tablet.goto(f"{server.tablet_url}/join/")
    eventually(lambda: "scared" in words.kept(tablet), False)
    running.end()
    tablet.reload()

    tablet.get_by_role("link", name="Finish my answer").click()

    expect(tablet.locator("html")).to_have_attribute("lang", "es")
    tablet.locator("[data-decision=send]").click()
    eventually(answers, [SCARED])


def test_wrap_up_asks_for_a_draft_that_is_begun_while_it_is_open(new_page, server, running, owner):
    ask(running, "Maya")
    tablet = open_tablet(new_page, server, running.seat("Maya"))
    console = open_console(new_page, server, running, owner)
    button(console, "Wrap up").click()
    expect(console.get_by_text("You have seen everything")).to_be_visible()
    words.start_typing(tablet, SCARED)
    button(tablet, "Back").click()
    expect(button(tablet, "Send it")).to_be_visible()


def test_larger_text_waits_for_a_draft_that_storage_would_not_take(new_page, server, running):
    response, tablet = ask(running, "Maya"), new_page()
    tablet.add_init_script(BLOCK_STORAGE)
    tablet.goto(server.tablet_url + running.seat("Maya").path)
    words.start_typing(tablet, SCARED)
    maya = Child.objects.get(name="Maya")
    maya.larger_text = True
    maya.save()
    running.console.do("pause", on=True)
    expect_phase(tablet, "paused")
    running.console.do("pause", on=False)

    button(tablet, "Send").click()

    expect_stored(response, "answer", SCARED)
    expect(words.answer_box(tablet)).to_be_hidden()
    running.console.do("go-on")
    expect(tablet.locator("html.larger-text")).to_be_attached()


def test_a_choice_is_marked_only_where_it_was_tapped_and_is_then_covered(new_page, server, group):
    running = Running(group, self_paced=True).deal()
    screen, second = running.table_screen(), running.knock()
    running.console.do("let-in", device=second.identity.device_id)
    shared, projector = (open_tablet(new_page, server, each) for each in (screen, second))
    running.console.do("ask", wording="How safe do you feel at home?", kind="scale")
    shared.locator("#next-child").click()

    shared.locator("#choice-2").click()

    expect(shared.locator("#choice-2[data-chosen]")).to_be_visible()
    expect(projector.locator("#change-choice")).to_be_visible()
    assert projector.locator("[data-chosen]").count() == 0
    expect(shared.locator("#choice-2")).to_be_hidden()
    shared.locator("#change-choice").click()
    assert shared.locator("[data-chosen]").count() == 0
    shared.locator("#choice-4").click()
    eventually(lambda: Response.objects.get(child__name="Maya").answer, "4 of 5")


def test_send_or_not_reads_itself_and_then_what_it_covered_does(new_page, server, group):
    Child.objects.filter(name="Maya").update(read_aloud=True)
    running, tablet = Running(group).deal(), new_page()
    ask(running, "Maya")
    tablet.add_init_script(VOICES % '[{name: "en", lang: "en-US", localService: true}]')
    tablet.goto(server.tablet_url + running.seat("Maya").path)
    words.start_typing(tablet, SCARED)

    def has_said(text):
        return lambda: any(text in said for said, _voice in tablet.evaluate("spoken"))

    running.console.do("step", step="check-out")

    eventually(has_said("Do you want to send it?"), True)
    assert not has_said("How do you feel now?")()
    button(tablet, "Not yet").click()
    eventually(has_said("How do you feel now?"), True)
