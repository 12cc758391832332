"""From an absence to a make-up, and a phrase in its note."""

from playwright.sync_api import expect

from sessions.records.models import Attendance, Note, Phrases
from tests.chromium import assert_accessible
from tests.factories import SessionFactory
from tests.server import sign_in


def test_an_absence_is_made_up_and_its_note_signed_with_a_phrase(new_page, server, owner, group):
    session = SessionFactory(group=group)
    Phrases.objects.create(author=owner, text="Took part.\nContinue weekly.")
    page = new_page()
    sign_in(page, server, owner)
    page.goto(f"{server.url}/sessions/{session.pk}/after/")

    reason = page.get_by_label("Why Maya was absent")
    expect(reason).to_be_hidden()
    page.get_by_role("radiogroup", name="Maya").get_by_label("Absent").check()
    reason.fill("Testing")
    assert_accessible(page)
    page.get_by_role("button", name="Confirm attendance").click()
    page.get_by_role("link", name="Make up").click()
    page.get_by_role("button", name="Go on to attendance").click()
    page.get_by_role("button", name="Confirm attendance").click()
    page.get_by_role("link", name="Write Maya").click()
    for phrase in ("Took part.", "Continue weekly."):
        page.get_by_role("button", name=phrase).click()
    page.get_by_role("button", name="Sign and finish").click()

    expect(page.get_by_text("All done")).to_be_visible()
    assert Note.objects.get().text == "Took part. Continue weekly."
    assert Attendance.objects.get(status="absent").reason == "Testing"
