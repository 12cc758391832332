"""Making an account, and what happens to open pages when a sign-in ends."""

import re
import time

import pytest
from playwright.sync_api import expect

from sessions.staff.first_run import first_run_path
from sessions.staff.models import Facilitator
from tests.chromium import PHONE, assert_accessible
from tests.factories import PASSWORD
from tests.server import sign_in
from tests.staff.steps import NEW_PASSWORD, let_minutes_pass

SIGN_IN_PAGE = re.compile("/sign-in/")


@pytest.fixture
def page(new_page, server, owner):
    """The owner's settings, standing in for any staff page with a form."""
    page = new_page()
    page.clock.install()
    sign_in(page, server, owner)
    open_staff_page(page, f"{server.url}/settings/")
    return page


def open_staff_page(page, url):
    with page.expect_response("**/still-here/") as first_check:
        page.goto(url)
    first_check.value.finished()


def press(page, name):
    page.get_by_role("button", name=name).click()


def sign_in_by_form(page, username="owner"):
    expect(page).to_have_url(SIGN_IN_PAGE)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")


def make_account(page, username):
    assert_accessible(page)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(NEW_PASSWORD)
    page.get_by_label("Type it again").fill(NEW_PASSWORD)
    page.get_by_role("button", name="Make my account").dblclick()
    expect(page.get_by_role("heading", name="Your account is ready")).to_be_visible()
    return page.locator("#secret").inner_text()


def walk_away(page, minutes):
    # The page first reports the latest typing, as it would within half a minute.
    with page.expect_response("**/still-here/"):
        page.clock.fast_forward("00:31")
    let_minutes_pass(minutes)
    page.clock.fast_forward(round(minutes * 60_000))


def test_first_run_then_an_invited_colleague_who_forgets_their_password(new_page, server):
    page = new_page(timezone_id="America/Phoenix")
    page.goto(server.url + first_run_path())
    page.get_by_label("Your name").fill("Ada Okafor")
    make_account(page, "ada")
    assert_accessible(page)
    assert Facilitator.objects.get().time_zone == "America/Phoenix"

    page.get_by_role("link", name="Settings").click()
    for link in ("Change password", "Settings", "Get a new", "Settings", "Your school", "Facilit"):
        page.get_by_role("link", name=link).first.click()
        page.wait_for_load_state()
        assert_accessible(page)
    page.get_by_label("Their name").fill("Noor Haddad")
    press(page, "Make an invitation link")
    link = page.locator("#secret").inner_text()
    assert_accessible(page)

    phone = new_page(PHONE)
    phone.goto(link)
    code = make_account(phone, "noor")
    press(phone, "Sign out")
    expect(phone).to_have_url(SIGN_IN_PAGE)
    assert_accessible(phone)
    phone.get_by_role("link", name="Forgot your password?").click()
    phone.get_by_label("Username").fill("noor")
    phone.get_by_label("Recovery code").fill(code)
    phone.get_by_label("New password").fill(PASSWORD)
    phone.get_by_label("Type it again").fill(PASSWORD)
    assert_accessible(phone)
    press(phone, "Change my password")
    expect(phone.get_by_role("heading", name="Your password is changed")).to_be_visible()

    page.get_by_role("link", name="Done").click()
    page.get_by_role("link", name="Manage Noor Haddad").click()
    expect(page.get_by_role("heading", name="Can sign in")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Deactivate").click()
    press(page, "Deactivate")
    expect(page.get_by_role("status")).to_contain_text("can no longer sign in")
    phone.get_by_role("link", name="I have saved it").click()
    expect(phone).to_have_url(SIGN_IN_PAGE)


def test_a_tablet_is_told_where_staff_pages_are(new_page, server):
    tablet = new_page()
    for path, heading in (("/sign-in/", "for facilitators"), ("/nowhere/", "could not find")):
        tablet.goto(server.tablet_url + path)
        expect(tablet.get_by_role("heading").first).to_contain_text(heading)
        assert_accessible(tablet)


def test_an_idle_page_warns_then_leaves_and_the_typing_comes_back(page):
    walk_away(page, 29.2)
    expect(page.get_by_role("alert")).to_contain_text("signed out in a minute")
    page.get_by_label("Credentials").fill("LPC, RPT")
    expect(page.get_by_role("alert")).to_be_hidden()

    page.get_by_label("Time zone").select_option("Europe/Madrid")
    walk_away(page, 31)
    expect(page.get_by_text("get back what you were typing")).to_be_visible()
    sign_in_by_form(page)
    expect(page.get_by_label("Credentials")).to_have_value("LPC, RPT")
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Madrid")


def test_a_form_sent_too_late_comes_back_without_overwriting_a_newer_change(page):
    page.get_by_label("Credentials").fill("LPC, RPT")
    page.get_by_label("What children call you").fill("Miss Ona")
    Facilitator.objects.update(known_as="Dr. Reyes")
    let_minutes_pass(31)
    press(page, "Save")
    sign_in_by_form(page)

    expect(page.get_by_label("Credentials")).to_have_value("LPC, RPT")
    expect(page.get_by_label("What children call you")).to_have_value("Dr. Reyes")
    page.get_by_text("Show what you typed").click()
    expect(page.get_by_text("Miss Ona")).to_be_visible()


def test_typing_waits_for_its_owner_while_a_colleague_uses_the_tab(page, colleague):
    page.get_by_label("Credentials").fill("LPC, RPT")
    walk_away(page, 31)
    sign_in_by_form(page, "colleague")
    expect(page.get_by_label("Your name")).to_have_value("Cal Osei")
    page.wait_for_load_state()
    expect(page.get_by_label("Credentials")).to_have_value("")
    expect(page.get_by_text("not saved yet")).to_be_hidden()

    press(page, "Sign out")
    expect(page.get_by_text("get back what you were typing")).to_be_visible()
    sign_in_by_form(page)
    page.get_by_role("link", name="Go back to it").click()
    expect(page.get_by_label("Credentials")).to_have_value("LPC, RPT")


def test_a_page_hides_at_the_deadline_even_if_the_server_is_out_of_reach(page):
    page.context.set_offline(True)
    page.clock.fast_forward("31:00")
    expect(page.get_by_label("Your name")).to_be_hidden()
    page.context.set_offline(False)
    page.clock.fast_forward("00:05")
    expect(page.get_by_label("Your name")).to_be_visible()


def test_an_open_page_still_hides_after_the_clock_is_set_back(page):
    page.context.set_offline(True)
    page.clock.set_system_time(time.time() - 3 * 3600)
    page.clock.fast_forward("31:00")
    expect(page.get_by_label("Your name")).to_be_hidden()


def test_signing_out_clears_every_tab_and_the_back_button(page, server):
    admin = page.context.new_page()
    open_staff_page(admin, f"{server.url}/admin/")
    page.get_by_role("link", name="Change password").click()
    press(page, "Sign out")

    expect(admin).to_have_url(SIGN_IN_PAGE)
    for _ in range(2):
        page.go_back()
        expect(page.get_by_role("heading").first).to_have_text("Sign in")

    sign_in_by_form(page)
    expect(admin).to_have_url(f"{server.url}/admin/")
