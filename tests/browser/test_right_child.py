"""A child's words reach the adult, and land under that child."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from sessions.records.models import Concern
from tests.browser import words
from tests.browser.room import button, expect_phase, open_console, open_tablet, stage
from tests.browser.wifi import Wifi
from tests.browser.words import answer_box, ask, eventually
from tests.factories import GroupFactory
from tests.live.rooms import Running

SCARED = "I am scared to go home"


@pytest.fixture
def running(server, group):
    return Running(group).deal()


def test_words_sent_offline_arrive_after_the_end_even_through_a_reload(new_page, server, running):
    response = ask(running, "Maya")
    with Wifi(server) as wifi:
        tablet = open_tablet(new_page, wifi, running.seat("Maya"))
        link = tablet.url
        words.start_typing(tablet, SCARED)
        wifi.cut()
        button(tablet, "Send").click()
        tablet.goto("about:blank")
        running.end()
        wifi.mend()

        tablet.goto(link)

        expect(tablet.get_by_text("Your answer got to your group leader.")).to_be_visible()
    assert (words.stored(response, "answer"), words.stored(response, "unread")) == (SCARED, True)
    assert words.kept(tablet) == "[{},{}]"


def test_a_draft_left_for_a_break_is_named_at_wrap_up_and_can_be_finished(
    new_page, server, running, owner
):
    first = ask(running, "Maya")
    tablet = open_tablet(new_page, server, running.seat("Maya"))
    console = open_console(new_page, server, running, owner)
    words.start_typing(tablet, SCARED)
    button(tablet, "Back").click()
    button(tablet, "I need a break").click()
    button(tablet, "Yes, take a break").click()
    button(console, "Wrap up").click()
    expect(console.get_by_text("Maya began an answer")).to_be_visible()
    button(tablet, "I’m ready to come back").click()
    button(tablet, "Not yet").click()
    expect_phase(tablet, "play")
    ask(running, "Maya", "What is new?")
    button(tablet, "Type it").click()
    expect(answer_box(tablet)).to_have_value("")
    button(tablet, "Back").click()

    button(tablet, "Finish my answer").click()
    expect(answer_box(tablet)).to_have_value(SCARED)
    button(tablet, "Send").click()

    button(console, "Read it").click()
    expect(console.locator("#drawer")).to_contain_text(SCARED)
    expect(button(tablet, "Finish my answer")).to_be_hidden()
    assert words.stored(first, "answer") == SCARED


def test_a_second_touch_does_not_answer_for_the_next_child(new_page, server, running):
    running.console.do("ask", wording="One word for today?")
    shared = open_tablet(new_page, server, running.table_screen())
    # In the page, so that a slow machine cannot stretch the gap.
    shared.evaluate(
        """document.addEventListener("screen", () => {
            if (!stage.textContent.includes("Maya")) return;
            window.touched ??= new Promise(done => setTimeout(() => done(said.click()), 380));
        })"""
    )

    button(shared, "Next: Maya").click()

    expect(stage(shared)).to_contain_text("Maya")
    shared.evaluate("window.touched")
    button(shared, "Pass").click()
    expect(button(shared, "Next: Theo")).to_be_visible()
    assert [status for _, status in running.statuses()] == ["passed", "shown", "shown"]


def test_the_adult_jots_for_the_child_who_just_spoke_while_the_children_go_on(
    new_page, server, group, owner
):
    running = Running(group, self_paced=True).deal()
    third, second, first = (running.ask(name) for name in ("Imani", "Theo", "Maya"))
    console = open_console(new_page, server, running, owner)
    running.seat("Maya").do("said", response=first)
    console.get_by_label("What Theo said").wait_for()

    console.locator("#jot textarea").first.press_sequentially("Hugs")
    running.seat("Theo").do("said", response=second)
    expect(console.locator("#now")).to_contain_text("Imani is answering")
    console.keyboard.type(" the dog")
    button(console, "Done with this jot").click()

    expect(console.locator("#jot label b")).to_have_text(["What Theo said", "What Imani said"])
    eventually(
        lambda: [running.stored(each).jot for each in (first, second, third)],
        ["Hugs the dog", "", ""],
    )


def test_in_a_class_a_concern_starts_from_the_answer_on_show(new_page, server, owner):
    group = GroupFactory(owner=owner, children=["Ana", "Ben", "Cy", "Di"], is_class=True)
    running = Running(group, tables=2).deal()
    near, far = (names[0] for names in running.seating())
    ask(running, near, "What is new?")
    running.seat(far).do("type", response=ask(running, far).pk, answer=SCARED)
    console = open_console(new_page, server, running, owner)

    for count, show in enumerate(["Show details", "Read"], 1):
        button(console, show).click()
        expect(console.get_by_text(SCARED).last).to_be_visible()
        if show == "Read":
            expect(console.locator("#drawer")).to_contain_text(SCARED)
        console.locator("#flag").click()
        eventually(
            lambda: list(Concern.objects.values_list("child__name", "words")),
            [(far, SCARED)] * count,
        )
        expect(console.get_by_label("The exact words")).to_be_visible()
        button(console, "Close").click()
        Concern.objects.update(closed_at=timezone.now())  # An open one would be reused.


def test_the_console_keeps_the_laptop_awake(new_page, server, running, owner):
    console = open_console(new_page, server, running, owner)
    console.add_init_script(
        """window.locks = [];
        navigator.wakeLock.request = async () => locks[locks.push({released: false}) - 1];"""
    )
    console.reload()
    button(console, "Show details").click()
    assert console.evaluate("locks.length") == 1

    console.evaluate(
        "locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))"
    )

    assert console.evaluate("locks.length") == 2
