from datetime import date, timedelta

import pytest

from sessions.groups.erasure.erasing import erase_child
from sessions.groups.services import hand_over
from sessions.records.models import CopyChoice, GoalReview, GoalTry
from sessions.reports.progress.charts import report_chart
from sessions.reports.progress.weeks import Tries
from sessions.roster.models import Goal
from sessions.staff.models import Access
from tests.factories import GroupFactory
from tests.paperwork.pages import dom, url, words
from tests.records.autumn import make_up, meet, owe, text_of
from tests.safeforms.pages import filled, submit

OCTOBER = "?start=2025-10-01&end=2025-10-31"
SEPTEMBER = "?start=2025-09-01&end=2025-09-30"
ALL = "/reports/progress/print/"


@pytest.fixture
def me(october_22, client_of, owner):
    return client_of(owner)


@pytest.fixture
def goal(group):
    maya = group.current_children()[0]
    goal = Goal.objects.create(group=group, child=maya, text="Waits for a turn")
    tries = {
        (9, 23): "own not-yet not-yet prompted",
        (10, 7): "own prompted not-yet",
        (10, 20): "own own own own prompted",
    }
    for when, results in tries.items():
        session = meet(group, *when)
        for result in results.split():
            GoalTry.objects.create(session=session, goal=goal, result=result)
    return goal


def write(client, goal, dates=OCTOBER, **values):
    form = {f"goal-{goal.pk}-{name}": value for name, value in values.items()}
    return submit(client, f"/children/{goal.child_id}/progress-report/{dates}", form, follow=True)


def printed(client, dates=OCTOBER):
    pages = dom(client.get(ALL + dates)).xpath("//article")
    return {page.get("data-child"): " ".join(" ".join(page.itertext()).split()) for page in pages}


def test_a_page_has_the_figures_of_its_dates(me, group, goal):
    owe(group, goal.child, 120, "month")
    meet(group, 10, 14, absent=["Maya"])
    make_up(me, group, "2025-10-14", [goal.child], minutes=20)
    goal.target = 5
    goal.save()
    write(me, goal, status="on-track", comment="Waits more often.")

    pages = printed(me)

    for expected in [
        "Sessions attended 3 of 4 Minutes delivered 80 Minutes owed 120 Remaining 40",
        "1 session missed or canceled, 1 made up.",
        "Baseline 1 of 4 (25%) on Sep 23, 2025",
        "Target On their own in 4 of 5",
        "Latest 4 of 5 (80%) on Oct 20",
        "5 of 8 (63%) on their own, 2 with a prompt, 1 not yet",
        "On track to meet the goal",
        "Waits more often.",
        "Signature: Ona Reyes",
    ]:
        assert expected in pages["Maya"]
    assert list(pages) == ["Imani", "Maya", "Theo"]
    assert "Sessions attended 3 of 3 Minutes delivered 90" in pages["Theo"]
    assert Access.objects.filter(kind="exported").count() == 3


def test_a_later_report_keeps_the_baseline_and_leaves_the_earlier_one_as_it_was(me, goal):
    write(me, goal, SEPTEMBER, status="some", comment="A slow start.", baseline="1 of 10")
    assert "Baseline 1 of 10" in printed(me)["Maya"]
    assert "A slow start" not in printed(me)["Maya"]

    write(me, goal, status="met", comment="Done.", baseline="1 of 10")

    assert "Some progress" in printed(me, SEPTEMBER)["Maya"]
    request = words(me.get(url("records-request", goal.child)))
    assert "A slow start." in request
    assert "Done." in request


def test_a_comment_names_no_other_child_whoever_prints_it(
    me, client_of, owner, colleague, group, goal
):
    theo = group.current_children()[1]
    theo.legal_name = "Theodore James Okafor"
    theo.save()
    GroupFactory(owner=owner, children=["Priya"])
    write(me, goal, comment="Maya sat with Theodore Okafor and Priya.", baseline="Priyas level")
    clean = "Maya sat with a peer and a peer."
    assert clean in printed(me)["Maya"]

    hand_over(group, colleague, by=owner, stay_on=False)

    page = printed(client_of(colleague))["Maya"]
    assert clean in page
    assert "Priya" not in page
    assert group.name not in page


def test_a_name_first_known_after_the_comment_stays_out_of_the_caseloads_pages(me, owner, goal):
    write(me, goal, comment="Borrowed Priyas pen.")
    GroupFactory(owner=owner, children=["Priya"])

    assert "Borrowed a peer’s pen." in printed(me)["Maya"]


def test_a_comment_that_is_held_back_stays_so_when_its_status_changes(me, goal):
    write(me, goal, "?start=2025-10-01&end=2025-10-10", comment="Spoke of home.")
    CopyChoice.objects.create(
        child=goal.child, kind="held_back", key=GoalReview.objects.get().source
    )

    write(me, goal, status="met", comment="Spoke of home.")

    assert "Goal met" in printed(me)["Maya"]
    assert "Spoke of home" not in printed(me)["Maya"]


def test_a_stale_page_overwrites_no_comment(me, goal):
    address, field = (
        f"/children/{goal.child_id}/progress-report/{OCTOBER}",
        f"goal-{goal.pk}-comment",
    )
    left_open = me.get(address)
    write(me, goal, comment="Theirs.")

    page = me.post(address, filled(left_open, field, **{field: "Mine."}))

    assert "Not saved yet" in words(page)
    assert GoalReview.objects.get().comment == "Theirs."


def test_erasing_reaches_comments_and_reasons(me, owner, group, goal):
    theo = group.current_children()[1]
    theo.legal_name = "Theo Okafor"
    theo.save()
    write(me, goal, comment="Sat with Okafor.")
    absence = meet(group, 10, 14, absent=["Maya"], guests="Theo’s mom\nTheo Brandt").attendance
    absence.filter(child=goal.child).update(reason="Fight with Theo")

    erase_child(theo, owner)

    assert GoalReview.objects.get().comment == "Sat with a peer."
    entry = absence.get(child=goal.child)
    assert entry.reason == "Fight with a peer"
    assert group.sessions.get(pk=entry.session_id).guest_names == ["A peer’s mom", "Theo Brandt"]


def test_dates_out_of_order_get_a_message(me, goal):
    for page in (ALL, f"/children/{goal.child_id}/progress-report/print/"):
        answer = me.get(f"{page}?start=2025-10-05&end=2025-10-01")
        assert text_of(dom(answer).find_class("errorlist")[0]) == "This is before the first day."


def test_a_long_chart_is_added_up_by_month():
    tries = Tries(own=1, not_yet=1, target=4, out_of=5)
    mondays = [(date(2025, 9, 1) + timedelta(weeks=week), tries) for week in range(15)]

    assert [point.label for point in report_chart(mondays).points] == ["5/10", "4/8", "4/8", "2/4"]


def test_the_list_of_reports_is_in_the_access_log(me, goal):
    me.get("/reports/progress/")

    assert Access.objects.filter(child_id=goal.child_id, what="list of progress reports").exists()


def test_saving_goes_on_to_the_next_child_with_a_goal_or_to_the_printer(me, group, goal):
    theo = group.current_children()[1]
    Goal.objects.create(group=group, child=theo, text="Asks for a break")
    mayas, theos = (f"/children/{pk}/progress-report/{OCTOBER}" for pk in (goal.child_id, theo.pk))

    assert submit(me, mayas, {"then": "next"}).url == theos
    assert submit(me, theos, {"then": "next"}).url == f"/reports/progress/{OCTOBER}"
    page = submit(
        me, mayas, {"then": "print", f"goal-{goal.pk}-comment": "Just typed"}, follow=True
    )
    assert "Print or save as PDF" in page.text
    assert "Just typed" in page.text
