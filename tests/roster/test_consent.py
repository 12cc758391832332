from datetime import date

import pytest
from django.utils import timezone

from sessions.roster.models import Child, Goal
from sessions.roster.services import add_child
from sessions.roster.stays import join
from tests.factories import GroupFactory
from tests.paperwork.pages import dom, url, words
from tests.records.autumn import meet
from tests.safeforms.pages import filled, submit

GOAL = {"target": 3, "out_of": 5}


@pytest.fixture
def maya(group):
    return group.current_children()[0]


def row(child, consent, **more):
    fields = {"consent": consent, "language": "en", "allows_words": "on", **more}
    return {f"{child.pk}-{name}": value for name, value in fields.items()}


def save(client, group, data):
    return submit(client, f"/groups/{group.pk}/consent/", GOAL | data)


def test_one_save_sets_everybodys_consent_and_a_shared_goal(client_of, colleague, group):
    maya, theo, imani = group.current_children()
    data = row(maya, "given", consent_by="Rosa") | row(theo, "declined") | row(imani, "sent")
    goal = {"text": "Asks for a break", "children": [maya.pk, imani.pk]}

    save(client_of(colleague), group, data | goal)
    save(client_of(colleague), group, goal)

    first, second, third = answers = group.memberships.order_by("pk")
    assert [each.consent for each in answers] == ["given", "declined", "sent"]
    assert [each.words_may_be_recorded for each in answers] == [True, False, False]
    assert (first.consent_by, third.consent_on) == ("Rosa", None)
    assert abs((second.consent_on - timezone.localdate()).days) <= 1
    assert sorted(Goal.objects.values_list("child", "target")) == [(maya.pk, 3), (imani.pk, 3)]


def test_a_child_declined_in_the_same_save_gets_no_goal(client_of, owner, group, maya):
    save(client_of(owner), group, row(maya, "declined", language="es") | {"text": "Waits"})

    assert sorted(Goal.objects.values_list("child__name", flat=True)) == ["Imani", "Theo"]
    assert Child.objects.get(pk=maya.pk).language == "es"


def test_consent_to_one_group_is_no_consent_to_another(client_of, owner, colleague, group, maya):
    client, grief = client_of(owner), GroupFactory(owner=owner, name="Grief")
    save(client, group, row(maya, "given", consent_by="Rosa"))

    client.post(f"/groups/{grief.pk}/children/join/", {"child": maya.pk})
    assert grief.memberships.values_list("consent", "consent_by").get() == ("not-sent", "")
    save(client, grief, row(maya, "declined"))

    assert maya in group.expected_children()
    assert (group.children_without_words, grief.children_without_words) == (set(), {maya.pk})
    assert "Grief: Declined" in words(client.get(url("reports:child", maya)))
    for page in ("reports:child", "roster:edit-child", "records-request"):
        assert "Grief" not in (text := words(client_of(colleague).get(url(page, maya))))
        assert "Declined on" not in text


def test_the_grid_tells_of_a_refusal_in_the_readers_own_other_groups(
    client_of, owner, colleague, group, maya
):
    GroupFactory(owner=owner, name="Grief").memberships.create(child=maya, consent="declined")

    assert "Declined in Grief" in words(client_of(owner).get(url("roster:consent", group)))
    assert "Grief" not in words(client_of(colleague).get(url("roster:consent", group)))


def test_words_are_recorded_except_while_a_slip_is_out(client_of, owner, group, maya):
    client, states = client_of(owner), [maya.memberships.get().words_may_be_recorded]
    slip = {"as": "print", "children": [maya.pk], "mark_sent": "on"}

    client.post(f"/groups/{group.pk}/letters/slip/", slip)
    states.append(maya.memberships.get().words_may_be_recorded)
    start_page = words(client.get(url("live:set-up", group)))
    save(client, group, {f"{maya.pk}-consent": "given"})

    assert [*states, maya.memberships.get().words_may_be_recorded] == [True, False, True]
    assert "Slip not back, so no typing, drawing or jots for Maya." in start_page


@pytest.mark.parametrize("refusal", [{"consent": "declined"}, {"allows_words": False}], ids=str)
def test_a_refusal_outlasts_removing_and_adding_again(client_of, owner, group, maya, refusal):
    join(GroupFactory(owner=owner), maya)
    group.memberships.filter(child=maya).update(**refusal)
    client = client_of(owner)

    client.post(url("groups:remove-child", group, maya))
    assert maya not in group.current_children()
    client.post(url("roster:join-group", group), {"child": maya.pk})

    assert group.memberships.get(child=maya, left_at=None).refuses_words


def test_a_records_request_has_each_groups_answer_and_no_groups_name(client_of, owner, group, maya):
    meet(group, 10, 7)
    maya.memberships.update(consent="given", consent_by="Rosa", consent_on=date(2025, 9, 1))
    left = GroupFactory(owner=owner, name="Grief", created_at="2025-11-03T18:00Z")
    left.memberships.create(child=maya, consent="declined", left_at=timezone.now())

    text = client_of(owner).get(url("records-request", maya)).context["export"].text()

    assert [line for line in text.splitlines() if line.startswith(("Consent", "Their w"))] == [
        "Consent: Given (for the group that first met on October 7, 2025)",
        "Consent by: Rosa",
        "Consent on: September 1, 2025",
        "Their words: May be recorded",
        "Consent: Declined (for the group set up on November 3, 2025)",
        "Their words: May not be recorded",
    ]


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("start/", "present"),
        ("start/?makes_up_for=2025-10-07", "present"),
        ("make-up/2025-10-07/", "children"),
        ("letters/slip/", "children"),
        ("consent/", "children"),
    ],
)
def test_a_declined_child_is_unchecked_also_on_a_page_left_open(
    client_of, owner, group, maya, path, field
):
    meet(group, 10, 7, absent=["Maya", "Theo", "Imani"])
    client, address = client_of(owner), f"/groups/{group.pk}/{path}"
    left_open, others = client.get(address), [str(c.pk) for c in group.current_children()[1:]]
    maya.memberships.update(consent="declined")

    told = client.post(address, filled(left_open, field) | {"as": "print"})

    assert "Look it over again" in told.text
    assert filled(told, field)[field] == filled(client.get(address), field)[field] == others


def test_the_adult_can_still_check_a_declined_child(client_of, owner, group, maya):
    maya.memberships.update(consent="declined")
    client, address = client_of(owner), f"/groups/{group.pk}/letters/slip/"
    box = dom(client.get(address)).xpath("//input[@name='children']/@value")[0]

    page = client.post(address, {"as": "print", "children": box, "mark_sent": "on"}, follow=True)

    assert "An invitation for Maya" in words(page)
    assert maya.memberships.get().has_declined


def test_an_old_page_undoes_no_refusal_and_leaves_a_newcomer_alone(client_of, owner, group, maya):
    client, address = client_of(owner), f"/groups/{group.pk}/consent/"
    left_open = client.get(address)
    maya.memberships.update(consent="declined")
    newcomer = add_child(group, "Ivy")

    page = client.post(address, filled(left_open, "text", **row(maya, "given")))

    assert "changed to “Declined”" in page.text
    assert maya.memberships.get().has_declined
    assert newcomer.memberships.get().words_may_be_recorded


def test_an_answer_on_a_day_to_come_saves_nothing(client_of, owner, group, maya):
    changes = {"nicknames": "Bee", f"group-{group.pk}-consent_on": "2999-01-01"}

    page = submit(client_of(owner), url("roster:edit-child", maya), changes)

    assert "That day has not come yet." in page.text
    assert 'value="Bee"' in page.text
    assert Child.objects.get(pk=maya.pk).nicknames == ""


def test_two_of_my_children_cannot_be_given_one_id(client_of, owner, group):
    Child.objects.filter(name="Theo").update(student_id="041")
    data = {"name": "Maya", "language": "en", "student_id": "41"}

    page = submit(client_of(owner), f"/children/{group.current_children()[0].pk}/settings/", data)

    assert "You have Theo under this student ID" in page.text


def test_a_slip_can_be_matched_to_one_of_two_namesakes(client_of, owner, group):
    Child.objects.filter(pk=add_child(group, "Maya").pk).update(legal_name="Maya Ortiz")

    for path in ("", "consent/", "letters/", "children/"):
        assert "Maya (2), Maya Ortiz" in client_of(owner).get(f"/groups/{group.pk}/{path}").text
