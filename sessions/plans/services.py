"""Changing a plan. Nothing here touches a session, or a week that has been held."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, time, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from sessions.plans.models import MissedMeeting, Plan, RemovedWeek, Week
from sessions.plans.models.plans import MOST_WEEKS
from sessions.plans.schedule import open_weeks, weeks_of
from sessions.plans.starters import starters
from sessions.roster.models import Group
from sessions.staff.models import Facilitator

WEEK = timedelta(weeks=1)


class PlanError(Exception):
    """With a message for the facilitator."""


@transaction.atomic
def make_plan(
    group: Group,
    *,
    first_day: date,
    time: time,
    minutes: int = 30,
    starter: str = "",
    weeks: Sequence[Mapping[str, Any]] | None = None,
) -> Plan:
    """`weeks` has each week's fields. Without it, they are the starter's."""
    _lock(group.pk)
    if Plan.objects.filter(group=group).exists():
        raise PlanError("This group has a plan already.")
    plan = Plan.objects.create(
        group=group, weekday=first_day.weekday(), time=time, minutes=minutes, starter=starter
    )
    for index, fields in enumerate(starters()[starter].weeks if weeks is None else weeks):
        plan.weeks.create(number=index + 1, day=first_day + index * WEEK, time=time, **fields)
    return plan


@transaction.atomic
def reschedule(plan: Plan, *, weekday: int, time: time, minutes: int) -> None:
    """The weeks to come follow, unless they were moved by hand or would land in the past."""
    _lock(plan.group_id)
    today = timezone.localdate()
    weeks = list(open_weeks([plan.group_id]).filter(day__gte=today))
    for week in weeks:
        if (
            week.day.weekday() == plan.weekday
            and (day := _in_same_week(week.day, weekday)) >= today
        ):
            week.day = day
        if week.time == plan.time:
            week.time = time
    Week.objects.bulk_update(weeks, ["day", "time"])
    plan.weekday, plan.time, plan.minutes = weekday, time, minutes
    plan.save()


@transaction.atomic
def remove_plan(plan: Plan) -> None:
    """Its sessions stay, and so do the meetings that were missed by now."""
    _lock(plan.group_id)
    _take_off_calendar(weeks_of([plan.group_id]).filter(plan=plan, session_pk=None))
    plan.group.missed_meetings.filter(starts_at__gt=timezone.now()).delete()
    plan.delete()


@transaction.atomic
def add_week(plan: Plan) -> Week:
    _lock(plan.group_id)
    if (count := plan.weeks.count()) >= MOST_WEEKS:
        raise PlanError(f"A plan can have up to {MOST_WEEKS} weeks.")
    return plan.weeks.create(number=count + 1, day=_day_after_the_last(plan), time=plan.time)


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
    _lock(group.pk)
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
    week = _locked_open(week)
    if later_too:
        later = list(open_weeks([week.plan.group_id]).filter(number__gt=week.number))
        for each in later:
            each.day += day - week.day
        Week.objects.bulk_update(later, ["day"])
    week.day, week.time = day, time
    week.save(update_fields=["day", "time"])


@transaction.atomic
def miss_week(
    week: Week, by: Facilitator, *, kind: str, reason: str = "", put_off: bool = False
) -> MissedMeeting:
    """A week that is put off takes the next one's date, and so on to the end of the plan."""
    week = _locked_open(week)
    plan = week.plan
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
    missed.children.set(plan.group.expected_children())
    if put_off:
        weeks = list(open_weeks([plan.group_id]))
        weeks = weeks[weeks.index(week) :]
        slots = [(each.day, each.time) for each in weeks[1:]]
        _give_slots(weeks, [*slots, (_day_after_the_last(plan), plan.time)])
    return missed


@transaction.atomic
def undo_missed(missed: MissedMeeting) -> None:
    """Weeks that were put off move back, unless the date has gone by or is taken."""
    _lock(missed.group_id)
    when = timezone.localtime(missed.starts_at)
    is_taken = Week.objects.filter(plan__group=missed.group_id, day=when.date()).exists()
    if not missed.week_id and not is_taken and when.date() >= timezone.localdate():
        weeks = list(open_weeks([missed.group_id]).filter(day__gt=when.date()))
        _give_slots(weeks, [(when.date(), when.time()), *((w.day, w.time) for w in weeks)])
    missed.delete()


def _give_slots(weeks: list[Week], slots: list[tuple[date, time]]) -> None:
    for week, slot in zip(weeks, slots, strict=False):
        week.day, week.time = slot
    Week.objects.bulk_update(weeks, ["day", "time"])


def _day_after_the_last(plan: Plan) -> date:
    return _in_same_week(plan.weeks.latest("day").day, plan.weekday) + WEEK


def _in_same_week(day: date, weekday: int) -> date:
    return day + timedelta(days=weekday - day.weekday())


def _locked_open(shown: Week) -> Week:
    _lock(shown.plan.group_id)
    week: Week | None = open_weeks([shown.plan.group_id]).filter(pk=shown.pk).first()
    if week is None:
        raise PlanError(f"{shown} has been held, skipped or canceled, so it stays as it is.")
    return week


def _lock(group_id: int) -> None:
    """Starting a session takes the same lock."""
    Group.objects.select_for_update().get(pk=group_id)
