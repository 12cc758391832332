from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from sessions.records.models import CheckIn, Concern, GoalTry
from sessions.reports.progress.charts import BASE, TOP
from sessions.roster.models import Goal
from sessions.roster.stays import join
from sessions.staff.models import Access
from tests.factories import GroupFactory, ResponseFactory, SessionFactory


@pytest.fixture
def maya(group):
    return group.current_children()[0]


@pytest.fixture
def page_of(client_of, owner):
    def get(child, query="", by=owner):
        return client_of(by).get(reverse("reports:child", args=[child.pk]) + query)

    return get


def weekly(group, count):
    first = datetime(2025, 9, 2, 15, tzinfo=UTC)
    return [
        SessionFactory(group=group, started_at=first + timedelta(weeks=n)) for n in range(count)
    ]


def test_a_goal_chart_shows_counts_against_the_target(page_of, group, maya):
    goal = Goal.objects.create(child=maya, group=group, text="Waits for a turn")
    first, missed, last = weekly(group, 3)
    missed.attendance.update(status="absent", minutes=0)
    for session, results in (
        (first, "own prompted not-yet not-yet"),
        (last, "own " * 4 + "prompted"),
    ):
        for result in results.split():
            GoalTry.objects.create(session=session, goal=goal, result=result)
    ResponseFactory(session=last, child=maya, status="passed", how="")

    page = page_of(maya)

    [(progress, chart, *_)] = page.context["goals"]
    assert [(point.label, point.filled) for point in chart.points] == [
        ("1/4", False),
        ("4/5", True),
    ]
    assert chart.points[0].y == BASE - (BASE - TOP) / 4
    assert chart.points[1].y == chart.targets[0].y
    assert [column.gap for column in chart.columns] == ["", "absent", ""]
    assert (progress.overall.own, progress.overall.chances) == (5, 9)
    assert "1 of 4 (25%)" in page.text
    assert "Came to 2 of 3 sessions" in page.text


def test_check_in_stands_against_check_out_with_its_word(page_of, group, maya):
    first, second = weekly(group, 2)
    CheckIn.objects.create(session=first, child=maya, moment="in", feeling="angry", size=5)
    CheckIn.objects.create(session=first, child=maya, moment="out", feeling="calm", size=2)
    CheckIn.objects.create(session=second, child=maya, moment="out", feeling="sad", size=1)

    page = page_of(maya)

    (before, after), (skipped, last) = page.context["feelings"].pairs
    assert (before.label, before.y, after.label) == ("angry", TOP, "calm")
    assert skipped is None
    assert before.y < after.y < last.y
    assert "angry, 5 of 5" in page.text


def test_taking_part_counts_answers_and_passes_only(page_of, group, maya):
    [session] = weekly(group, 1)
    for status in ("answered", "answered", "passed", "withdrawn", "shown"):
        ResponseFactory(session=session, child=maya, status=status)
    ResponseFactory(session=session, child=None)

    page = page_of(maya)

    [(answered, passed)] = page.context["taking_part"].stacks
    assert (answered.count, passed.count) == (2, 1)
    assert answered.height == 2 * passed.height
    assert "of 3 (67%)" in page.text


def test_every_response_is_on_some_page(page_of, group, maya):
    for number, session in enumerate(weekly(group, 13)):
        ResponseFactory(session=session, child=maya, jot=f"jot {number}.")

    latest, earlier = page_of(maya).text, page_of(maya, "?page=2").text

    assert [number for number in range(13) if f"jot {number}." not in latest] == [0]
    assert "jot 0." in earlier


def test_the_words_of_a_concern_are_one_tap_away(page_of, owner, group, maya):
    response = ResponseFactory(session=SessionFactory(group=group), child=maya, jot="a disclosure")
    concern = Concern.objects.create(
        session=response.session, child=maya, response=response, raised_by=owner
    )

    page = page_of(maya).text

    assert "a disclosure" not in page
    assert reverse("paperwork:concern", args=[concern.pk]) in page


def test_records_from_a_group_that_i_do_not_lead_stay_out(page_of, outsider, maya):
    theirs = GroupFactory(owner=outsider, name="Grief circle")
    join(theirs, maya)
    session = SessionFactory(group=theirs)
    ResponseFactory(session=session, child=maya, jot="misses grandpa")
    Goal.objects.create(child=maya, group=theirs, text="Talks about grandpa")
    Concern.objects.create(session=session, child=maya, raised_by=outsider)

    for private in ("Grief circle", "misses grandpa", "Talks about grandpa", "/concerns/"):
        assert private not in page_of(maya).text
        assert private in page_of(maya, by=outsider).text


def test_a_view_is_logged_and_an_administrator_gets_none(page_of, owner, outsider, maya):
    outsider.is_superuser = True
    outsider.save()

    assert page_of(maya, by=outsider).status_code == 404
    page_of(maya)

    assert list(Access.objects.values_list("facilitator", "kind", "child_id")) == [
        (owner.pk, "viewed", maya.pk)
    ]
