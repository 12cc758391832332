"""A running session's screens in real browsers."""

from playwright.sync_api import expect

from tests.chromium import LANDSCAPE
from tests.server import sign_in

STEP = "[data-action=play], [data-action=said]"


def open_tablet(new_page, server, viewer, size=LANDSCAPE, **options):
    """By a host name on plain HTTP, as a tablet on the school's Wi-Fi would."""
    page = new_page(size, **options)
    page.goto(server.tablet_url + viewer.path)
    return loaded(page)


def loaded(tablet):
    """A link's page comes after its shell has loaded, and its scripts after that."""
    expect(tablet.locator("body")).not_to_have_attribute("aria-busy", "true")
    return tablet


def open_console(new_page, server, running, facilitator, size=LANDSCAPE, **options):
    page = new_page(size, **options)
    sign_in(page, server, facilitator)
    page.goto(server.url + running.console.path)
    return page


def stage(page):
    return page.locator("#stage")


def version(page):
    return int(stage(page).get_attribute("data-version"))


def phase(page):
    return stage(page).get_attribute("data-phase")


def expect_phase(page, wanted):
    expect(stage(page)).to_have_attribute("data-phase", wanted)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def take_a_step(pages):
    """The first page that can take the game on does. Returns once every page has followed."""
    actor = next(page for page in pages if page.locator(STEP).count())
    control = actor.locator(STEP).first
    before, answered = version(actor), control.get_attribute("data-action") == "said"
    tapped = control.element_handle()
    tapped.click()
    if answered:
        tapped.wait_for_element_state("hidden")
    else:
        expect(stage(actor)).not_to_have_attribute("data-version", str(before))
    for page in pages:
        expect(stage(page)).to_have_attribute("data-version", str(version(actor)))
    return actor


def play_until(pages, *phases):
    while phase(pages[0]) not in phases:
        take_a_step(pages)
