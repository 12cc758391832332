"""A week has one state and one day, and a make-up lasts as long as what it is for."""

import pytest
from django.urls import reverse

from sessions.groups.services import archive
from sessions.paperwork.notes.services import blank_note, save_draft, sign
from sessions.records.models import Addendum, Attendance
from sessions.roster.models import Child
from tests.paperwork.pages import words
from tests.plans.term import on

TUESDAYS = "03-04 03-11 03-18 03-25 04-01 04-08"


def plan(term):
    return words(term.get(f"{term.base}/plan/"))


def test_moving_the_later_weeks_too_changes_the_usual_day(term):
    Child.objects.filter(name="Theo").update(language="es")
    term.move(1, on(3, 6), later_too="on")
    slip = term.letter("slip")
    assert "on Thursdays at 10:30" in slip
    assert "cada jueves" in slip

    term.cancel(2)

    assert term.days() == "03-06 03-20 03-27 04-03 04-10 04-17"


def test_a_slip_names_a_week_that_is_off_the_usual_day(term):
    term.move(2, on(3, 13), time="13:00")
    assert "another time: Thursday, March 13 at 1:00 p.m." in term.letter("slip")


def test_a_new_day_that_has_passed_this_week_puts_the_weeks_off(term):
    term.at(on(3, 4), hour=8).change_day(weekday=0)
    assert term.days() == "03-10 03-17 03-24 03-31 04-07 04-14"


def test_a_week_cannot_move_onto_another_or_onto_a_canceled_day(term):
    assert "Week 2 has that day" in term.move(1, on(3, 11))
    term.cancel(6, put_off=True)
    assert "skipped or canceled" in term.move(1, on(4, 8))
    assert term.week(1).day == on(3, 4)


def test_an_overdue_week_is_entered_on_its_own_day_and_only_once(term):
    address = reverse("paperwork:paper-session", args=[term.group.pk])
    term.at(on(3, 11)).enter(1)

    assert (term.latest().week, term.latest().started_at) == (term.week(1), term.week(1).starts_at)
    assert "week 2 of 6" in words(term.get("/"))
    stale = {"day": on(3, 4), "start": "10:30", "minutes": 30, "activity": "Cards"}
    assert "meanwhile" in term.post(address, week=term.week(1).pk, **stale)
    assert "Week 1 was held at that time" in term.post(address, week=term.week(2).pk, **stale)


def test_a_corrected_date_takes_that_days_week_and_frees_the_other(term):
    term.at(on(3, 11)).enter()
    assert term.latest().week_label == "Week 2 of 6"

    assert "now counts as week 1" in term.correct(term.latest(), day=on(3, 4))

    assert (term.latest().week_label, term.latest().objective) == (
        "Week 1 of 6",
        term.week(1).objective,
    )
    assert term.days() == TUESDAYS
    assert "week 2 of 6" in words(term.get("/"))


def test_holding_an_overdue_week_today_puts_todays_off(term):
    term.at(on(3, 11)).start(1)
    assert term.days() == "03-11 03-18 03-25 04-01 04-08 04-15"


@pytest.mark.parametrize("put_off", [True, False])
@pytest.mark.parametrize("way", ["start", "enter"])
def test_meeting_after_all_takes_the_cancellation_back(term, way, put_off):
    term.cancel(1, put_off=put_off)
    term.at(on(3, 4))
    assert "takes that back" in words(term.get(reverse("live:set-up", args=[term.group.pk])))

    getattr(term, way)()

    assert {attendance for _name, attendance in term.logged(on(3, 4))} == {"Present"}
    assert (term.latest().week, term.days()) == (term.week(1), TUESDAYS)
    assert "Undo" not in plan(term)


def test_a_day_on_which_the_group_met_cannot_be_canceled(term):
    term.at(on(3, 4)).enter(week="none")
    assert "The group met that day" in term.cancel(1)


def test_a_week_held_early_has_that_day_everywhere_until_its_session_is_removed(term):
    term.at(on(3, 4)).start()
    session = term.at(on(3, 6)).start(2)

    assert term.week(2).skill in term.letter("week")
    assert term.calendar()[2] == term.week(2).day == on(3, 6)

    term.remove_session(session)
    assert term.days() == TUESDAYS


def test_a_make_up_is_not_before_its_day_nor_for_an_archived_group(term):
    term.cancel(1)
    term.at(on(3, 6))
    assert "before the day that was missed" in term.make_up(on(3, 4), day="2024-03-06")
    term.make_up(on(3, 4), children=[term.child("Maya").pk])
    assert "before the day that was missed" in term.correct(term.latest(), day=on(3, 3))

    archive(term.group)

    held = {"day": on(3, 5), "start": "09:00", "minutes": 30, "activity": "Cards"}
    refused = term.post(f"{term.base}/make-up/{on(3, 4)}/", children=term.child("Theo").pk, **held)
    assert "archived" in refused
    assert term.group.sessions.count() == 1


def test_a_made_up_week_says_so_and_undoing_it_frees_the_make_up(term, owner):
    term.cancel(1)
    term.at(on(3, 6)).make_up(on(3, 4))
    assert "Made up Mar 6" in plan(term)
    assert "Make up" not in plan(term)
    note = blank_note(term.latest(), term.child("Maya"))
    save_draft(note, {"note": "Took part."})
    sign(note, owner)

    assert "now counts on its own day" in term.undo(on(3, 4))

    assert [row["Make-up for"] for row in term.log()] == [""] * 3
    assert "The day made up was corrected from March 4, 2025 to none" in Addendum.objects.get().text


@pytest.mark.parametrize("how", ["present after all", "session removed"])
def test_a_make_up_does_not_outlive_an_absence(term, how):
    term.at(on(3, 6)).enter(1)
    missed = term.latest()
    term.mark(missed, "Theo", "absent")
    term.make_up(on(3, 4))

    if how == "session removed":
        term.remove_session(missed)
    else:
        term.mark(missed, "Theo", "present")

    assert not Attendance.objects.exclude(makes_up_for=None).exists()


def test_a_removed_childs_make_up_has_her(term):
    term.cancel(1)
    term.at(on(3, 6)).remove("Theo")
    own = {"child": term.child("Theo").pk}
    start = term.get(reverse("live:set-up", args=[term.group.pk]), makes_up_for=on(3, 4), **own)
    assert own["child"] in start.context["room_form"].initial["present"]

    term.make_up(on(3, 4))
    assert [name for name, _ in term.logged(on(3, 6))] == ["Maya", "Imani"]
    term.at(on(3, 7)).make_up(on(3, 4), own)

    assert term.logged(on(3, 7)) == [("Theo", "Present")]


@pytest.mark.parametrize("week", ["", "none"])
def test_a_meeting_cannot_be_entered_a_second_time(term, week):
    term.at(on(3, 6)).enter(day=on(3, 4), start="10:30", week=week)
    assert "was held at that time" in term.enter(day=on(3, 4), start="10:40")
    assert len(term.logged(on(3, 4))) == 3

    term.enter(day=on(3, 4), start="11:00")
    assert len(term.logged(on(3, 4))) == 6


def test_later_weeks_that_move_leave_no_hole_for_a_canceled_day(term):
    term.cancel(3)
    term.move(1, on(3, 11), later_too="on")
    assert term.days() == "03-11 03-25 04-01 04-08 04-15 04-22"


def test_undoing_a_cancellation_puts_no_week_on_a_day_off(term):
    term.cancel(3, put_off=False)
    term.days_off(on(3, 17), on(3, 21))
    term.undo(on(3, 18))
    assert term.days() == "03-04 03-11 03-25 04-01 04-08 04-15"


@pytest.mark.parametrize("mend", ["remove", "correct"])
def test_weeks_that_a_late_session_put_off_come_back_when_it_was_a_mistake(term, mend):
    term.at(on(3, 11)).enter(1, day=on(3, 11))
    assert term.days() == "03-11 03-18 03-25 04-01 04-08 04-15"

    if mend == "remove":
        term.remove_session(term.latest())
    else:
        term.correct(term.latest(), day=on(3, 4))

    assert term.days() == TUESDAYS
