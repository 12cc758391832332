import re

from playwright.sync_api import expect

from tests.browser.room import button, open_console, open_tablet
from tests.chromium import assert_accessible
from tests.factories import SessionFactory
from tests.live.rooms import Running
from tests.ratings.given import rate_everything, stored, three_items
from tests.server import sign_in


def test_a_child_taps_faces_and_the_adult_types_in_anothers(server, new_page, group, owner):
    three_items(group)
    running = Running(group)
    maya = open_tablet(new_page, server, running.seat("Maya"))
    console = open_console(new_page, server, running, owner)

    button(console, "Rate: before").click()
    button(maya, "Often").click()
    expect(maya.get_by_role("heading", name="Waits")).to_be_visible()
    assert_accessible(maya)
    with console.expect_popup() as opened:
        console.get_by_role("link", name="No tablet: enter").first.click()
    grid = opened.value
    grid.wait_for_load_state()
    grid.get_by_label("Theo: I stay calm.").click()
    grid.keyboard.type("215\n")

    expect(console.locator("#now")).to_contain_text(re.compile(r"Maya\s+1 of 3\s+Theo\s+Done"))
    assert stored("child") == {
        ("Maya", "Stays calm"): 4,
        ("Theo", "Stays calm"): 2,
        ("Theo", "Waits"): 1,
        ("Theo", "Yells"): 5,
    }


def test_a_second_touch_does_not_rate_the_next_item(server, new_page, group):
    three_items(group)
    running = Running(group)
    running.console.do("step", step="before")
    maya = open_tablet(new_page, server, running.seat("Maya"))
    maya.evaluate(
        """document.addEventListener("screen", () => {
            if (!document.body.textContent.includes("Waits")) return;
            const touch = () => document.querySelector("[data-answer='4']").click();
            window.touched ??= new Promise(done => setTimeout(() => done(touch()), 380));
        })"""
    )

    button(maya, "Often").click()
    expect(maya.get_by_role("heading", name="Waits")).to_be_visible()
    maya.evaluate("window.touched")
    button(maya, "Never").click()

    expect(maya.get_by_role("heading", name="Yells")).to_be_visible()
    assert stored("child") == {("Maya", "Stays calm"): 4, ("Maya", "Waits"): 1}


def test_the_fullest_results_and_sheets_take_one_page_each(server, new_page, group, owner):
    SessionFactory(group=group)
    rate_everything(group)
    page = new_page()
    sign_in(page, server, owner)

    def printed_pages(path):
        page.goto(f"{server.url}/groups/{group.pk}/{path}")
        return len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter")))

    assert printed_pages("results/") == 1
    assert_accessible(page)
    assert printed_pages("ratings/parent/after/sheets/") == 3
    assert printed_pages("ratings/child/after/sheets/") == 3
