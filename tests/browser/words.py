"""Asking, typing and drawing in a browser, and waiting for the words to be on record."""

import time

from playwright.sync_api import expect

from sessions.records.models import Response
from tests.browser.room import button
from tests.services import PATIENCE


def ask(running, name, wording="What helps you?"):
    """Puts a question to one child, whatever the deal. Gives its response."""
    assert running.console.do("ask", seat=running.seat_pk(name), wording=wording)["ok"]
    return Response.objects.get(wording=wording)


def eventually(read, wanted):
    deadline = time.monotonic() + PATIENCE
    while (found := read()) != wanted and time.monotonic() < deadline:
        time.sleep(0.05)
    assert found == wanted, found


def stored(record, field):
    return type(record).objects.values_list(field, flat=True).get(pk=record.pk)


def expect_stored(record, field, wanted):
    eventually(lambda: stored(record, field), wanted)


def kept(page):
    """Everything in the browser's storage, as one text."""
    return page.evaluate("JSON.stringify([{...sessionStorage}, {...localStorage}])")


def reconnecting(page):
    return page.get_by_text("Reconnecting…")


def answer_box(page):
    return page.locator("textarea[name=answer]")


def start_typing(page, text):
    button(page, "Type it").click()
    expect(answer_box(page)).to_be_focused()
    page.keyboard.type(text)


def start_jot(page, name, text):
    page.get_by_label(f"What {name} said").click()
    page.keyboard.type(text)


def jot_box(page):
    return page.locator("#jot textarea")


def expect_jot_saved(page):
    expect(page.locator("#jot [data-saved]")).to_have_text("Saved")


def start_note(page, text):
    button(page, "Add a note").click()
    page.get_by_label("A quick note about the group").click()
    page.keyboard.type(text)


def move_finger(page, across, down):
    """To a place on the canvas, in fractions of its size."""
    box = page.locator("canvas").bounding_box()
    page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])


def start_line(page, down):
    """Two points, and the finger stays down."""
    move_finger(page, 0.2, down)
    page.mouse.down()
    move_finger(page, 0.4, down)


def draw_line(page, down):
    start_line(page, down)
    page.mouse.up()


def points_in_each_line(response):
    return [len(stroke["points"]) // 2 for stroke in stored(response, "drawing") or []]
