"""What is being typed or drawn stays whole, and stays with its question and child."""

import re

import pytest
from playwright.sync_api import expect

from sessions.records.models import Concern, QuickNote, Response
from tests.browser import words
from tests.browser.room import button, expect_phase, loaded, open_console, open_tablet, stage
from tests.browser.words import answer_box, ask, eventually, expect_stored, jot_box
from tests.live.rooms import Running

pytestmark = pytest.mark.services


@pytest.fixture
def running(server, group):
    return Running(group).deal()


def test_a_typed_answer_outlasts_a_push_a_pause_and_a_reload(new_page, server, running):
    response = ask(running, "Maya")
    tablet = open_tablet(new_page, server, running.seat("Maya"))
    words.start_typing(tablet, "My helps")
    for _ in " helps":
        tablet.keyboard.press("ArrowLeft")

    ask(running, "Theo", "What is new?")
    expect(stage(tablet)).to_contain_text("What is new?")
    tablet.keyboard.type(" big")
    running.console.do("pause", on=True)
    expect_phase(tablet, "paused")
    expect(stage(tablet)).to_be_visible()
    expect(answer_box(tablet)).to_be_hidden()
    running.console.do("pause", on=False)
    expect(answer_box(tablet)).to_be_focused()
    tablet.keyboard.type(" dog")
    tablet.reload()

    expect(answer_box(tablet)).to_have_value("My big dog helps")
    expect(tablet.get_by_role("heading", name=response.wording)).to_be_visible()
    button(tablet, "Send").click()
    expect(answer_box(tablet)).to_be_hidden()
    assert words.stored(response, "answer") == "My big dog helps"
    assert " dog" not in words.kept(tablet)


def test_a_drawing_outlasts_a_push_a_pause_and_a_reload_in_mid_line(new_page, server, running):
    response = ask(running, "Maya")
    tablet = open_tablet(new_page, server, running.seat("Maya"))
    button(tablet, "Draw it").click()

    words.start_line(tablet, 0.2)
    ask(running, "Theo", "What is new?")
    expect(stage(tablet)).to_contain_text("What is new?")
    words.move_finger(tablet, 0.6, 0.2)
    running.console.do("pause", on=True)
    expect(tablet.locator("canvas")).to_be_hidden()
    running.console.do("pause", on=False)
    expect(tablet.locator("canvas")).to_be_visible()
    tablet.mouse.up()
    words.start_line(tablet, 0.5)
    tablet.reload()
    loaded(tablet).mouse.up()
    words.draw_line(tablet, 0.8)
    button(tablet, "Send").click()

    expect(tablet.locator("canvas")).to_be_hidden()
    assert words.points_in_each_line(response) == [3, 2, 2]
    assert "points" not in words.kept(tablet)


def test_a_late_answer_reaches_its_own_question(new_page, server, running, owner):
    first = ask(running, "Maya")
    tablet = open_tablet(new_page, server, running.seat("Maya"))
    console = open_console(new_page, server, running, owner)
    words.start_typing(tablet, "My dog")
    button(console, "Answered, go on").click()
    expect_phase(tablet, "play")
    second = ask(running, "Maya", "What is new?")
    expect_phase(tablet, "question")

    button(tablet, "Finish my answer").click()
    button(tablet, "Send").click()

    expect(console.locator("#history").get_by_text("unread")).to_be_visible()
    assert (words.stored(first, "answer"), words.stored(second, "answer")) == ("My dog", "")
    button(tablet, "Type it").click()
    expect(answer_box(tablet)).to_have_value("")


def test_the_adults_words_outlast_a_reload_before_they_are_saved(new_page, server, running, owner):
    response = ask(running, "Maya")
    console = open_console(new_page, server, running, owner)

    words.start_jot(console, "Maya", "Her dog")
    console.reload()
    expect(jot_box(console)).to_have_value("Her dog")
    expect_stored(response, "jot", "Her dog")

    button(console, "Flag a concern").click()
    console.get_by_label("The exact words").fill("Her dog is gone")
    console.reload()
    expect_stored(Concern.objects.get(), "words", "Her dog is gone")

    words.start_note(console, "A sad day")
    console.reload()
    button(console, "Add a note").click()
    expect(console.get_by_label("A quick note about the group")).to_have_value("A sad day")


def test_a_jot_stays_with_its_child_when_the_children_go_on(new_page, server, group, owner):
    running = Running(group, self_paced=True).deal()
    theos, mayas = ask(running, "Theo", "What is new?"), ask(running, "Maya")
    console = open_console(new_page, server, running, owner)
    words.start_jot(console, "Maya", "Her dog sleeps")

    assert running.seat("Maya").do("said", response=mayas.pk)["ok"]
    expect(console.locator("#now")).to_contain_text("Theo is answering")
    console.keyboard.type(" on her bed")

    expect(console.get_by_label("What Maya said")).to_have_value("Her dog sleeps on her bed")
    button(console, "Done with this jot").click()
    expect(console.get_by_label("What Theo said")).to_have_value("")
    words.start_jot(console, "Theo", "A new bike")
    expect_stored(theos, "jot", "A new bike")
    assert words.stored(mayas, "jot") == "Her dog sleeps on her bed"


def test_two_consoles_in_one_jot_keep_each_others_words(
    new_page, server, running, owner, colleague
):
    response = ask(running, "Maya")
    ours, theirs = (open_console(new_page, server, running, who) for who in (owner, colleague))
    jot_box(theirs).click()
    words.start_jot(ours, "Maya", "Her dog")
    expect_stored(response, "jot", "Her dog")

    theirs.keyboard.insert_text("Looked ")
    expect(jot_box(theirs)).to_have_value("Her dog\nLooked ")
    theirs.keyboard.insert_text("down")
    expect_stored(response, "jot", "Her dog\nLooked down")
    ours.keyboard.insert_text(" is old")

    expect_stored(response, "jot", "Her dog\nLooked down\nis old")
    theirs.get_by_role("heading", level=1).click()
    for console in ours, theirs:
        expect(jot_box(console)).to_have_value("Her dog\nLooked down\nis old")


def test_the_other_console_ending_the_session_cuts_off_no_word(
    new_page, server, running, owner, colleague
):
    response = ask(running, "Maya")
    console = open_console(new_page, server, running, owner)
    words.start_note(console, "Never saved")
    button(console, "Close").click()
    words.start_jot(console, "Maya", "Her dog")

    assert running.console_of(colleague).do("end")["ok"]
    notice = console.get_by_text("The session has ended.")
    while not notice.is_visible():
        jot_box(console).press("!")
        jot_box(console).press("Backspace", delay=50)
    console.keyboard.type(" is old")

    expect(console).not_to_have_url(re.compile("/console/"))
    response.refresh_from_db()
    assert response.jot == "Her dog is old"
    assert response.status != Response.Status.WITHDRAWN
    assert QuickNote.objects.get().text == "Never saved"
    assert " dog" not in words.kept(console)


def test_ending_the_session_saves_a_note_that_was_left_unsaved(new_page, server, running, owner):
    console = open_console(new_page, server, running, owner)
    button(console, "More for Theo").click()
    console.get_by_label("A quick note about Theo").fill("Tired today")
    button(console, "Close").click()

    button(console, "Wrap up").click()
    button(console, "End the session").click()

    eventually(
        lambda: list(QuickNote.objects.values_list("child__name", "text")),
        [("Theo", "Tired today")],
    )
