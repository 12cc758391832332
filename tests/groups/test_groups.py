from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from sessions.records.models import Concern, GoalTry
from sessions.reports.retention import years_after
from sessions.roster.models import Child, Goal, Group
from sessions.roster.services import add_child
from sessions.roster.stays import join
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, School
from tests.factories import GroupFactory, SessionFactory
from tests.safeforms.pages import confirm


def post(client, name, *objects, **data):
    url = reverse(f"groups:{name}", args=[each.pk for each in objects])
    return client.post(url, data, follow=True)


def can_open(client, group):
    return client.get(reverse("groups:group", args=[group.pk])).status_code == 200


def test_an_archived_group_starts_nothing_until_it_is_brought_back(client_of, owner, group):
    client, set_up = client_of(owner), reverse("live:set-up", args=[group.pk])

    assert set_up not in post(client, "archive-group", group).text
    assert set_up not in client.get("/").text
    assert "Archived groups (1)" in client.get("/").text
    assert client.get(set_up).status_code != 200
    assert set_up in post(client, "bring-back-group", group).text


def test_a_running_session_holds_up_changes_to_its_group(client_of, owner, colleague, group):
    SessionFactory(group=group, ended_at=None)
    client, maya = client_of(owner), group.current_children()[0]

    assert "Wrap it up first" in post(client, "archive-group", group).text
    assert "Wrap it up first" in post(client, "hand-over", group, to=colleague.pk).text
    assert "Wrap it up first" in post(client, "remove-child", group, maya).text
    group.refresh_from_db()
    assert (group.archived_at, group.owner, group.current_children()[0]) == (None, owner, maya)


@pytest.mark.parametrize("name", ["archive-group", "bring-back-group", "hand-over"])
def test_these_are_for_the_owner(client_of, colleague, outsider, group, name):
    assert post(client_of(colleague), name, group, to=colleague.pk).status_code == 403
    assert post(client_of(outsider), name, group, to=outsider.pk).status_code == 404


def test_a_group_that_is_handed_over_is_gone(client_of, owner, outsider, group):
    post(client_of(owner), "hand-over", group, to=outsider.pk)

    assert can_open(client_of(outsider), group)
    assert not can_open(client_of(owner), group)


def test_the_former_owner_can_stay_on(client_of, owner, colleague, group):
    post(client_of(owner), "hand-over", group, to=colleague.pk, stay_on="on")

    group.refresh_from_db()
    assert (group.owner, list(group.co_facilitators.all())) == (colleague, [owner])


def test_a_co_facilitator_takes_over_from_a_closed_account(client_of, owner, colleague, group):
    owner.is_active = False
    owner.save()

    post(client_of(colleague), "hand-over", group, to=colleague.pk)

    group.refresh_from_db()
    assert (group.owner, list(group.co_facilitators.all())) == (colleague, [])


def test_a_removed_child_keeps_their_records(client_of, owner, group):
    SessionFactory(group=group)
    client, maya = client_of(owner), group.current_children()[0]

    post(client, "remove-child", group, maya)

    assert maya not in group.current_children()
    assert "Came to 1 of 1" in client.get(reverse("reports:child", args=[maya.pk])).text


def test_a_name_added_by_mistake_leaves_nothing_behind(client_of, owner, group):
    maya, theo, _ = group.current_children()
    theo.memberships.update(consent_by="His aunt")

    for child in (maya, theo):
        post(client_of(owner), "remove-child", group, child)

    assert sorted(Child.objects.values_list("name", flat=True)) == ["Imani", "Theo"]


def test_a_child_with_only_a_concern_keeps_it_when_removed(client_of, owner, group):
    session = SessionFactory(group=group)
    newcomer = add_child(group, "Nia")
    concern = Concern.objects.create(session=session, child=newcomer, raised_by=owner)

    post(client_of(owner), "remove-child", group, newcomer)

    assert newcomer not in group.current_children()
    assert list(Concern.objects.all()) == [concern]


def test_a_whole_caseload_is_logged_in_a_few_statements(owner, django_assert_max_num_queries):
    before = timezone.now()
    with django_assert_max_num_queries(4):
        log_access(owner, Access.Kind.EXPORTED, range(500), "service log")
    assert Access.objects.filter(kind="exported", at__range=(before, timezone.now())).count() == 500


def test_the_access_log_names_only_my_own_children(client_of, owner, colleague, outsider, group):
    maya = group.current_children()[0]
    [zed] = GroupFactory(owner=outsider, children=["Zed Quill"]).current_children()
    log_access(colleague, Access.Kind.SIGNED, [maya.pk], "session note")
    log_access(outsider, Access.Kind.VIEWED, [zed.pk], "session note")
    log_access(owner, Access.Kind.ERASED, [9999], "whole record")

    def seen(by, **query):
        page = client_of(by).get(reverse("reports:access-log"), query)
        assert ("Zed Quill" in page.text) == (by == outsider)
        return [(entry.child_id, name) for entry, name in page.context["rows"]]

    assert seen(owner) == [(9999, None), (maya.pk, "Maya")]
    assert seen(owner, kind="signed") == seen(owner, child=maya.pk) == [(maya.pk, "Maya")]
    assert seen(owner, child=zed.pk) == []
    assert seen(outsider) == [(zed.pk, "Zed Quill")]
    owner.is_superuser = True
    owner.save()
    assert seen(owner) == [(9999, None), (zed.pk, None), (maya.pk, "Maya")]


def test_retention_lists_what_is_due_and_deletes_nothing(client_of, owner, outsider, group):
    long_ago = timezone.now() - timedelta(days=3 * 366)
    SessionFactory(group=group, started_at=long_ago)
    SessionFactory(group=GroupFactory(owner=outsider, children=["Zed Quill"]), started_at=long_ago)
    SessionFactory(group=group).attendance.filter(child__name="Maya").delete()
    GroupFactory(owner=owner, children=["Never met"], archived_at=long_ago - timedelta(days=1))
    GroupFactory(owner=owner, children=["Starts soon"])

    def due(years):
        School.objects.update_or_create(pk=1, defaults={"retention_years": years})
        page = client_of(owner).get(reverse("reports:retention")).context["page"]
        return [kept.memberships[0].label for kept in page]

    assert due(3) == ["Never met", "Maya"]
    assert due(4) == due(None) == due(32000) == []
    assert Child.objects.count() == 6


def test_a_leap_day_falls_due_in_march():
    assert years_after(date(2024, 2, 29), 1) == date(2025, 3, 1)


@pytest.mark.parametrize("is_administrator", [False, True])
def test_the_access_log_tells_nothing_of_a_group_that_i_do_not_lead(
    client_of, owner, colleague, group, is_administrator
):
    maya, theirs = group.current_children()[0], GroupFactory(owner=colleague)
    join(theirs, maya)
    log_access(colleague, Access.Kind.VIEWED, [maya.pk], "concern", theirs.pk)
    log_access(colleague, Access.Kind.VIEWED, [maya.pk], "concern")  # As 0.1.0 stored it.
    log_access(colleague, Access.Kind.VIEWED, [maya.pk], "session note", group.pk)
    owner.is_superuser = is_administrator
    owner.save()

    def seen(by):
        rows = client_of(by).get(reverse("reports:access-log")).context["rows"]
        return [entry.what for entry, _ in rows]

    assert seen(owner) == ["session note", "a record", *["a record"] * is_administrator]
    assert seen(colleague) == ["session note", "concern", "concern"]


def test_only_a_group_that_never_met_can_be_removed(client_of, owner, group):
    SessionFactory(group=group)
    slip = GroupFactory(owner=owner, children=["Nia"])
    join(slip, group.current_children()[0])

    assert "so it stays" in post(client_of(owner), "remove-group", group).text
    confirm(client_of(owner), f"/groups/{slip.pk}/remove/", on=f"/groups/{slip.pk}/")

    assert list(Group.objects.all()) == [group]
    assert list(Child.objects.order_by("pk")) == group.current_children()


def test_only_a_goal_with_no_tries_can_be_removed(client_of, owner, group):
    maya = group.current_children()[0]
    used, slip = (Goal.objects.create(child=maya, group=group, text=text) for text in "ab")
    GoalTry.objects.create(session=SessionFactory(group=group), goal=used, result="own")

    for goal in (used, slip):
        confirm(client_of(owner), f"/goals/{goal.pk}/remove/", on=f"/children/{maya.pk}/")

    assert list(Goal.objects.all()) == [used]


def test_erasing_is_offered_to_the_owner_only(client_of, owner, colleague, group):
    School.objects.update_or_create(pk=1, defaults={"retention_years": 0})
    SessionFactory(group=group)
    maya = group.current_children()[0]
    erase = reverse("groups:erase-child", args=[maya.pk])
    for page in (reverse("reports:child", args=[maya.pk]), reverse("reports:retention")):
        assert [erase in client_of(by).get(page).text for by in (owner, colleague)] == [True, False]
