"""Plans step over the school's days off, and no minutes fall due on them."""

from datetime import date

import pytest

from sessions.plans.models import DaysOff, SchoolYear
from sessions.plans.school_calendar import SchoolCalendar
from tests.factories import GroupFactory
from tests.paperwork.pages import words
from tests.plans.planning import days, planned
from tests.plans.term import on
from tests.records.autumn import owe, table

TUESDAYS = "03-04 03-11 03-18 03-25 04-01 04-08"
MARCH = {"start": on(3, 1), "end": on(3, 31)}


def report(term, name, **days):
    return words(term.get(f"/children/{term.child(name).pk}/progress-report/", **days))


def test_every_plan_steps_over_a_break_and_comes_back_when_it_is_removed(term, outsider):
    theirs = GroupFactory(owner=outsider)
    planned(theirs, on(3, 13))
    term.at(on(3, 4)).enter(1)

    assert "Weeks moved in 2 plans" in term.days_off(on(3, 3), on(3, 21))

    assert term.days() == "03-04 03-25 04-01 04-08 04-15 04-22"
    assert days(theirs)[0] == "03-27"
    assert "Spring break · Mar 3 to Mar 21" in words(term.get(f"{term.base}/plan/"))
    term.post("/settings/calendar/remove/", days_off=DaysOff.objects.get().pk)
    assert (term.days(), days(theirs)[0]) == (TUESDAYS, "03-13")


def test_new_added_moved_and_put_off_weeks_avoid_days_off(term):
    term.days_off(on(3, 17), on(3, 21))
    term.days_off(on(4, 22))
    other = GroupFactory()
    planned(other, on(3, 11))
    assert days(other) == ["03-11", "03-25", "04-01", "04-08", "04-15", "04-29"]

    term.move(1, on(3, 11), later_too="on")
    assert term.days() == "03-11 03-25 04-01 04-08 04-15 04-29"
    term.change_day(weekday=3)
    assert term.days() == "03-13 03-27 04-03 04-10 04-17 04-24"


def test_a_plan_can_meet_on_days_off(term):
    term.days_off(on(3, 17), on(3, 21))
    term.change_day(on_days_off="on")
    term.days_off(on(3, 25))
    assert term.days() == TUESDAYS


@pytest.mark.parametrize(
    ("minutes", "per", "on_days_off", "due"),
    [(30, "week", False, 66), (30, "week", True, 126), (210, "month", False, 110)],
)
def test_minutes_owed_leave_out_days_off_unless_they_say_otherwise(
    term, minutes, per, on_days_off, due
):
    """March has 21 weekdays."""
    owed = owe(term.group, term.child("Maya"), minutes, per, on(1, 1), on(6, 1))
    owed.on_days_off = on_days_off
    owed.save()
    term.days_off(on(3, 15), on(3, 30))

    assert table(term.at(on(4, 2)).get("/reports/minutes/", **MARCH))[0][2] == str(due)
    assert f"Minutes owed {due}" in report(term, "Maya", **MARCH)


def test_the_days_around_a_school_year_are_off_until_the_next_would_begin(term):
    for last in (on(5, 1), on(3, 28)):
        term.post("/settings/calendar/year/", **{"year-first": "2024-07-29", "year-last": last})

    calendar = SchoolCalendar.load()
    assert SchoolYear.objects.count() == 1
    assert term.days() == "03-04 03-11 03-18 03-25 07-29 08-05"
    assert [day in calendar.off for day in (date(2024, 7, 26), on(3, 28), on(7, 28))] == [
        True,
        False,
        False,
    ]
    assert calendar.year_began(on(5, 1)) == date(2024, 7, 29)


@pytest.mark.parametrize(
    ("last", "message"),
    [(on(3, 16), "before the first day"), ("2026-03-21", "Check the year"), ("", "off already")],
)
def test_mistyped_days_off_change_nothing(term, last, message):
    term.days_off(on(3, 17))
    assert message in term.days_off(on(3, 17), last)
    assert (DaysOff.objects.count(), term.days()) == (1, TUESDAYS)


def test_reports_show_how_a_make_up_shifts_minutes_in_figures_that_add_up(term):
    owe(term.group, term.child("Maya"), 120, "month", on(3, 1), on(4, 30))
    term.cancel(4, put_off=False)
    term.at(on(4, 3)).make_up(on(3, 25))
    term.enter(5)
    april = {"start": on(4, 1), "end": on(4, 30)}

    page = report(term, "Maya", **april)

    assert "Sessions attended 2 of 2 Minutes delivered 60 Counted for these dates 30" in page
    assert "60 held − 30 that made up for another date = 30." in page
    assert "0 held + 30 made up on another date = 30." in report(term, "Maya", **MARCH)
    for address in ("/reports/minutes/", f"/children/{term.child('Maya').pk}/minutes/"):
        assert "60 held − 30 that made up" in words(term.get(address, **april))
