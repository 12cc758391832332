"""Erasing a child, with a second tab left open on the same preview."""

from playwright.sync_api import expect

from questions.cards import Card
from questions.models import PendingImport
from questions.services import create_deck
from sessions.live.prompts import copy_of
from sessions.roster.models import Child
from sessions.roster.services import add_child
from sessions.staff.models import Access
from tests.chromium import assert_accessible
from tests.factories import ResponseFactory, SessionFactory
from tests.server import sign_in


def test_the_owner_erases_once_and_keeps_a_teacher(new_page, server, owner, colleague, group):
    maya, theo, _ = group.current_children()
    zeb = add_child(group, "Zebulon Quokka")
    Child.objects.filter(pk=maya.pk).update(teacher="Mr. Zebulon")
    maya.memberships.update(consent_by="Zebulon’s mom")
    Child.objects.filter(pk=theo.pk).update(teacher="Ms. Quokka")
    card = create_deck(owner, "Ours", [Card("Who helped Zebulon?")]).questions.get()
    session = SessionFactory(group=group)
    for child in (maya, theo):
        ResponseFactory(session=session, child=child, **copy_of(card).fields)
    PendingImport.objects.create(owner=owner, pasted="Is Zebulon kind?", source="[]")
    address = f"{server.url}/children/{zeb.pk}/erase/"
    page, stale, theirs = new_page(), new_page(), new_page()
    for each, adult in ((page, owner), (stale, owner), (theirs, colleague)):
        sign_in(each, server, adult)

    assert theirs.goto(address).status == 403
    for each in (page, stale):
        each.goto(address)
        each.get_by_label("To confirm, type the child’s name").fill(zeb.name)
    expect(page.get_by_text("in 3 places")).to_be_visible()
    page.get_by_role("listitem").filter(has_text="Mr. Zebulon").get_by_role("checkbox").check()
    assert_accessible(page)
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_text("The child’s records are erased.")).to_be_visible()
    with stale.expect_navigation() as second:
        stale.get_by_role("button", name="Erase for good").click()

    assert second.value.status == 404
    assert Access.objects.filter(kind="erased").count() == 1
    assert list(
        Child.objects.order_by("pk").values_list("teacher", "memberships__consent_by")[:2]
    ) == [
        ("Mr. Zebulon", "A peer’s mom"),
        ("Ms. Quokka", ""),
    ]
    assert {each.wording for each in session.responses.all()} == {"Who helped a peer?"}
    assert not PendingImport.objects.exists()
