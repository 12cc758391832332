"""Groups, progress, search, reports and erasing, as a facilitator meets them."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from sessions.roster.models import Goal
from sessions.staff.models import Access
from tests.chromium import PHONE, assert_accessible
from tests.factories import ResponseFactory, SessionFactory
from tests.records.caseload import make_caseload, record_pages
from tests.server import sign_in


@pytest.fixture
def visit(server, new_page, owner):
    def open_at(path, *size):
        page = new_page(*size)
        sign_in(page, server, owner)
        page.goto(server.url + path)
        return page

    return open_at


def test_a_newcomer_makes_a_group_and_gives_a_child_a_goal(visit):
    page = visit("/")
    assert_accessible(page)
    page.get_by_role("link", name="Make your first group").click()
    page.wait_for_url("**/groups/new/")
    page.get_by_label("Group name").fill("Owls")
    page.get_by_label("Children").fill("1. Sam\n\n2. Ivy\n3. Sam")
    expect(page.locator("#names-preview li")).to_have_text(["Sam (1)", "Ivy", "Sam (2)"])
    assert_accessible(page)
    page.get_by_role("button", name="Make the group").click()

    expect(page.get_by_role("link", name="Start a session")).to_be_visible()
    page.get_by_role("link", name="Sam (2)").click()
    page.get_by_role("link", name="Add a goal").click()
    page.get_by_label("What will you see the child do?").fill("Asks for a break")
    assert_accessible(page)
    page.get_by_role("button", name="Save the goal").click()

    expect(page.get_by_role("heading", name="Asks for a break")).to_be_visible()
    page.get_by_role("link", name="Settings and consent").click()
    page.get_by_label("Their words may be recorded").uncheck()
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Recording their words was declined")).to_be_visible()


def test_a_facilitator_searches_downloads_and_erases(visit, owner):
    [group] = make_caseload(owner, groups=1, weeks=2)
    name = group.current_children()[1].name
    page = visit("/search/")
    page.get_by_label("Words to look for").fill("TIA")
    page.keyboard.press("Enter")
    expect(page.locator("mark").first).to_have_text("tía")

    page.get_by_role("link", name="Reports").click()
    page.get_by_label("From", exact=True).fill("2020-01-01")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    assert "2020-01-01" in download.value.suggested_filename
    assert download.value.path().read_text("utf-8-sig").count(f",{name},") == 2

    page.get_by_role("link", name="Groups").click()
    page.get_by_role("link", name=group.name).click()
    page.get_by_role("link", name=name).click()
    page.get_by_role("link", name="Erase this child").click()
    page.get_by_label("To confirm, type the child’s name").fill(name)
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_text("records are erased")).to_be_visible()
    expect(page.get_by_text(name, exact=True)).to_have_count(0)


def test_printed_charts_name_no_other_child_and_are_logged(visit, owner, group):
    maya = group.current_children()[0]
    ResponseFactory(session=SessionFactory(group=group), child=maya, jot="Imani helps me")
    Goal.objects.create(child=maya, group=group, text="Takes turns with Theo")
    page = visit(reverse("reports:child", args=[maya.pk]))

    with page.expect_response("**/charts-printed/"):
        page.get_by_role("button", name="Print charts").click()
    page.emulate_media(media="print")

    on_paper = page.inner_text("body")
    assert "Takes turns with a peer" in on_paper
    assert "Taking part" in on_paper
    assert not [name for name in ("Theo", "Imani", group.name) if name in on_paper]
    assert Access.objects.get(kind="exported").child_id == maya.pk


@pytest.mark.services
def test_every_page_is_accessible_and_fits_a_phone(visit, server, owner, colleague):
    [group] = make_caseload(owner, groups=1, weeks=13)
    pages = record_pages(group)
    child = group.current_children()[0]
    child.name = group.name = "W" * 60
    child.save()
    group.save()
    SessionFactory(group=group, ended_at=None)
    mine = ["home", "group", "add or remove children", "child", "search, accented word", "reports"]
    mine += ["principal’s report, all time", "access log", "retention", "erasing preview"]
    mine += [
        "minutes",
        "a child’s minutes",
        "list of progress reports",
        "a child’s progress report",
    ]
    settings = [
        reverse(name, args=[group.pk]) for name in ("roster:edit-group", "groups:hand-over")
    ]
    page = visit("/", PHONE)

    for path in [pages[name] for name in mine] + settings:
        page.goto(server.url + path)
        for summary in page.locator("summary").all():
            summary.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0], path
        assert_accessible(page)
