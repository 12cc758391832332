"""No later change to a group, a child, a goal or an account alters what was reported."""

import csv
import io

import pytest
from django.urls import reverse

from sessions.groups.erasure.erasing import erase_child
from sessions.groups.services import hand_over
from sessions.percent import percent
from sessions.records.models import GoalTry
from sessions.roster.models import Goal
from tests.factories import GroupFactory, SessionFactory, mark_absent
from tests.safeforms.pages import filled

EVER = {"start": ""}


def log(client, **query):
    file = client.get(reverse("reports:service-log", args=["csv"]), EVER | query)
    return list(csv.DictReader(io.StringIO(file.content.decode("utf-8-sig"))))


def staff_minutes(client, **query):
    report = client.get(reverse("reports:reports"), EVER | query).context["report"]
    return report.overall.staff_minutes


def goal_of(client, child):
    [(progress, chart, *_)] = client.get(reverse("reports:child", args=[child.pk])).context["goals"]
    return progress, chart


def tried(session, goal, *results):
    for result in results:
        GoalTry.objects.create(session=session, goal=goal, result=result)


@pytest.fixture
def goal(group):
    maya = group.current_children()[0]
    return Goal.objects.create(child=maya, group=group, text="Waits", target=1, out_of=2)


def test_a_row_outlives_an_erasure_a_class_tick_and_a_new_name(client_of, owner):
    group = GroupFactory(owner=owner, children=["Maya", "Theo"])
    SessionFactory(group=group)
    [maya, _theo] = log(client_of(owner))

    erase_child(group.current_children()[1], owner)
    group.is_class, owner.name = True, "Ona Park"
    group.save()
    owner.save()

    assert log(client_of(owner)) == [maya]
    assert (maya["Service"], maya["Children present"]) == ("Small group", "2")


def test_minutes_stay_with_the_adult_who_gave_them(client_of, owner, colleague, outsider, group):
    SessionFactory(group=group, minutes=95)
    SessionFactory(group=group, minutes=20, led_by=colleague)
    clients = [client_of(each) for each in (owner, colleague, outsider)]
    assert [staff_minutes(each) for each in clients] == [95, 20, 0]

    hand_over(group, outsider, by=owner, stay_on=False)

    assert [staff_minutes(each) for each in clients] == [95, 20, 0]
    assert [staff_minutes(each, led_by="anybody") for each in clients] == [95, 115, 115]
    rows = {(row["Child"], row["Group"], row["Child minutes"]) for row in log(clients[0])}
    assert rows == {("", "No longer yours", "95")}


def test_a_raised_target_leaves_a_past_session_met(client_of, owner, group, goal):
    earlier, later = SessionFactory.create_batch(2, group=group)
    tried(earlier, goal, "own")
    goal.target = 2
    goal.save()
    tried(earlier, goal, "not-yet")
    tried(later, goal, "own", "not-yet")

    progress, chart = goal_of(client_of(owner), goal.child)

    assert [tries.is_met for _, tries in progress.weeks] == [True, False]
    assert [(level.left, level.right) for level in chart.targets] == [(0, 50), (50, 100)]


def test_an_absent_childs_tries_count_only_once_they_are_present(client_of, owner, group, goal):
    client, session = client_of(owner), SessionFactory(group=group)
    tried(session, goal, "own")
    mark_absent(session, "Maya")
    add = reverse("paperwork:add-to-session", args=[session.pk, goal.child_id])
    assert (
        "is marked absent"
        in client.post(add, {"kind": "try", "goal": goal.pk, "result": "own"}).text
    )
    assert goal_of(client, goal.child)[0].overall.chances == 0

    page = client.get(reverse("paperwork:after-session", args=[session.pk]))
    present = filled(page, "activity", **{f"status-{goal.child_id}": "present"})
    client.post(reverse("paperwork:confirm-attendance", args=[session.pk]), present)

    assert goal_of(client, goal.child)[0].overall.chances == 1


def test_an_estimate_says_so_until_it_is_confirmed(client_of, owner, group):
    client, session = client_of(owner), SessionFactory(group=group, length_is_estimate=True)
    page = client.get(reverse("paperwork:after-session", args=[session.pk]))
    assert "The length is an estimate" in page.text
    assert log(client)[0]["Minutes estimated"] == "Yes"
    client.post(
        reverse("paperwork:confirm-attendance", args=[session.pk]), filled(page, "activity")
    )
    assert log(client)[0]["Minutes estimated"] == "No"


@pytest.mark.parametrize(
    ("part", "whole", "shown"), [(1, 8, 13), (5, 8, 63), (1, 3, 33), (1, 300, 1), (0, 0, 0)]
)
def test_a_half_rounds_up_and_something_is_never_nothing(part, whole, shown):
    assert percent(part, whole) == Goal(target=part, out_of=whole).target_percent == shown
