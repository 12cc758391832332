"""Changing a plan. Nothing here touches a session, or a week that has been held."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from datetime import date, time
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from sessions.days import between
from sessions.plans.dates import Dates, in_same_week
from sessions.plans.models import MissedMeeting, Plan, RemovedWeek, Week
from sessions.plans.models.plans import MOST_WEEKS
from sessions.plans.schedule import open_weeks, weeks_of
from sessions.plans.school_calendar import SchoolCalendar
from sessions.plans.starters import starters
from sessions.roster.models import Group
from sessions.staff.models import Facilitator


class PlanError(Exception):
    """With a message for the facilitator."""


@transaction.atomic
def make_plan(
    group: Group,
    *,
    first_day: date,
    time: time,
    minutes: int = 30,
    on_days_off: bool = False,
    starter: str = "",
    weeks: Sequence[Mapping[str, Any]] | None = None,
) -> Plan:
    """`weeks` has each week's fields. Without it, they are the starter's."""
    lock(group.pk)
    if Plan.objects.filter(group=group).exists():
        raise PlanError("This group has a plan already.")
    plan = Plan.objects.create(
        group=group,
        starts_on=first_day,
        weekday=first_day.weekday(),
        time=time,
        minutes=minutes,
        on_days_off=on_days_off,
        starter=starter,
    )
    days = Dates(plan).free_days(first_day)
    for number, fields in enumerate(starters()[starter].weeks if weeks is None else weeks, 1):
        plan.weeks.create(number=number, day=next(days), time=time, **fields)
    return plan


@transaction.atomic
def reschedule(
    plan: Plan, *, weekday: int, time: time, minutes: int, on_days_off: bool = False
) -> None:
    """Give every week to come a new day or time. One that would land in the past is put off."""
    lock(plan.group_id)
    plan.refresh_from_db()
    was, today = copy(plan), timezone.localdate()
    days_off = SchoolCalendar.load().off
    gaps = {day: at for day, at in Dates(was).gaps(days_off).items() if day >= today}
    plan.weekday, plan.time, plan.minutes, plan.on_days_off = weekday, time, minutes, on_days_off
    plan.starts_on = min(plan.starts_on, in_same_week(plan.starts_on, weekday))
    plan.save()
    dates = Dates(plan)
    coming = [week for week in dates.open if week.day >= today]
    if coming and (weekday, time, on_days_off) != (was.weekday, was.time, was.on_days_off):
        dates.shift(
            coming,
            lambda day, at: (
                day if weekday == was.weekday else in_same_week(day, weekday),
                at if time == was.time else time,
            ),
            since=today,
            gaps={day: at for day, at in gaps.items() if day >= was.starts_on},
        )


@transaction.atomic
def remove_plan(plan: Plan) -> None:
    """Its sessions stay, and so do the meetings that were missed or made up by now."""
    lock(plan.group_id)
    _take_off_calendar(weeks_of([plan.group_id]).filter(plan=plan, session_pk=None))
    made_up = plan.group.sessions.values_list("attendance__makes_up_for", flat=True)
    ahead = plan.group.missed_meetings.filter(starts_at__gt=timezone.now())
    ahead.exclude(starts_at__date__in=set(made_up) - {None}).delete()
    plan.delete()


@transaction.atomic
def add_week(plan: Plan) -> Week:
    lock(plan.group_id)
    if (count := plan.weeks.count()) >= MOST_WEEKS:
        raise PlanError(f"A plan can have up to {MOST_WEEKS} weeks.")
    day = next(Dates(plan).days_after_the_last())
    return plan.weeks.create(number=count + 1, day=day, time=plan.time)


@transaction.atomic
def remove_week(week: Week) -> None:
    """The later weeks keep their dates."""
    week = _locked_open(week)
    if week.plan.weeks.count() == 1:
        raise PlanError("This is the only week. Remove the whole plan instead.")
    week.plan.weeks.filter(number__gt=week.number).update(number=F("number") - 1)
    _take_off_calendar([week])
    week.delete()


@transaction.atomic
def put_on_calendar(group: Group) -> list[Week]:
    """Return the weeks for a calendar file, and note that they have gone out in one."""
    lock(group.pk)
    Week.objects.filter(plan__group=group, is_on_calendar=False).update(is_on_calendar=True)
    return list(weeks_of([group]))


def _take_off_calendar(weeks: Iterable[Week]) -> None:
    RemovedWeek.objects.bulk_create(
        RemovedWeek(
            group_id=week.plan.group_id,
            calendar_id=week.calendar_id,
            starts_at=week.starts_at,
            minutes=week.plan.minutes,
        )
        for week in weeks
        if week.is_on_calendar
    )


@transaction.atomic
def move_week(week: Week, day: date, time: time, *, later_too: bool = False) -> None:
    """With `later_too`, the later weeks and the plan's usual day and time move by as much."""
    week = _locked_open(week)
    plan, dates, by = week.plan, Dates(week.plan), day - week.day
    later = [each for each in dates.open if later_too and each.starts_at > week.starts_at]
    if other := next((w for w in dates.weeks if w.day == day and w not in (week, *later)), None):
        raise PlanError(f"{other} has that day. Choose another day, or move that week first.")
    if day in dates.missed:
        raise PlanError("That day is skipped or canceled. Undo that first, or choose another.")
    was_day, was_time = week.day, week.time
    passed_over = dates.gaps(dates.off) | dict.fromkeys(dates.put_off, plan.time)
    gaps = {each: at for each, at in passed_over.items() if each > was_day}
    week.day, week.time = day, time
    week.save(update_fields=["day", "time"])
    if later_too:
        plan.weekday = (plan.weekday + by.days) % 7
        plan.time = time if plan.time == was_time else plan.time
        Dates(plan).shift(
            later, lambda d, at: (d + by, time if at == was_time else at), since=day, gaps=gaps
        )
    coming = [(w.day.weekday(), w.time) for w in open_weeks([plan.group_id]) if not w.is_past]
    if len(coming) > 1 and len(set(coming)) == 1:
        plan.weekday, plan.time = coming[0]
    is_first = all(each.day >= was_day for each in dates.weeks)
    plan.starts_on = day if is_first and later_too else min(day, plan.starts_on)
    plan.save()


@transaction.atomic
def miss_week(
    week: Week, by: Facilitator, *, kind: str, reason: str = "", put_off: bool = False
) -> MissedMeeting:
    """A week that is put off takes the next one's date, and so on to the end of the plan."""
    week = _locked_open(week)
    plan = week.plan
    that_day = plan.group.sessions.filter(between("started_at", week.day, week.day))
    meetings = that_day.exclude(attendance__makes_up_for__isnull=False)
    if kind == MissedMeeting.Kind.CANCELED and meetings.exists():
        raise PlanError(
            "The group met that day, so it cannot be canceled. "
            "To count that session as this week, open it and choose Correct or remove."
        )
    missed = MissedMeeting.objects.create(
        group=plan.group,
        week=None if put_off else week,
        kind=kind,
        reason=reason,
        starts_at=week.starts_at,
        minutes=plan.minutes,
        led_by=by,
        led_by_name=str(by),
    )
    missed.children.set(plan.group.expected_children(week.starts_at))
    if put_off:
        Dates(plan).step_over({week.day})
    return missed


@transaction.atomic
def undo_missed(missed: MissedMeeting) -> None:
    """Weeks that were put off move back, unless the date is taken or a later one was held."""
    lock(missed.group_id)
    start = timezone.localtime(missed.starts_at)
    missed.delete()
    if plan := Plan.objects.filter(group=missed.group_id).first():
        dates = Dates(plan)
        if missed.week_id:
            dates.step_over(dates.held | ({start.date()} & dates.off.keys()))
        else:
            dates.take_back({start.date(): start.time()})


def _locked_open(shown: Week) -> Week:
    lock(shown.plan.group_id)
    week: Week | None = open_weeks([shown.plan.group_id]).filter(pk=shown.pk).first()
    if week is None:
        raise PlanError(f"{shown} has been held, skipped or canceled, so it stays as it is.")
    return week


def lock(group_id: int) -> None:
    """Starting, entering and correcting a session take the same lock."""
    Group.objects.select_for_update().get(pk=group_id)
