"""A session takes a week of the plan, and the week takes the session's day."""

from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from sessions.days import between
from sessions.plans.dates import Dates
from sessions.plans.models import MissedMeeting, Plan, Week
from sessions.plans.schedule import details_for, open_weeks, weeks_of
from sessions.plans.services import undo_missed
from sessions.roster.models import Group


def missed_on(group: Group, day: date) -> QuerySet[MissedMeeting]:
    return group.missed_meetings.filter(between("starts_at", day, day))


def week_for(group: Group, day: date) -> Any:
    """Return the week that is planned that day, or was until it was skipped or canceled."""
    if week := open_weeks([group]).filter(day=day).first():
        return week
    if not (missed := missed_on(group, day).first()):
        return None
    if missed.week_id:
        return weeks_of([group]).get(pk=missed.week_id)
    following = weeks_of([group]).filter(missed=None, day__gt=day, plan__starts_on__lte=day)
    if following.exclude(session_pk=None).exists():
        return None  # Its lesson has been held since.
    return following.order_by("day").first()


def weeks_to_start(group: Group) -> list[Any]:
    """Return the open weeks, after today's if that was skipped or canceled."""
    todays = week_for(group, timezone.localdate())
    return list(dict.fromkeys(filter(None, [todays, *open_weeks([group])])))


def take_week(group: Group, start: datetime, week: Week | None) -> dict[str, Any]:
    """Put the plan in step with a session that is no make-up. Return what it keeps of its week.

    The group met, so that day is not canceled. Call it under the group's lock.
    """
    start = timezone.localtime(start)
    for missed in missed_on(group, start.date()):
        if week and missed.week_id in (None, week.pk):
            undo_missed(missed)
        else:
            missed.kind = MissedMeeting.Kind.SKIPPED  # The plan's lesson still was.
            missed.save(update_fields=["kind"])
    if week is None:
        return {}
    week.refresh_from_db()
    if week.day != start.date():
        _move(week, start)
    return details_for(week)


def _move(week: Week, start: datetime) -> None:
    vacated = {week.day: week.time} if week.day > start.date() else {}
    borrowed = _borrowed_day(week)
    if week.planned_day is None:
        week.planned_day, week.planned_time = week.day, week.time
    week.day, week.time = start.date(), start.time().replace(second=0, microsecond=0)
    week.save(update_fields=["day", "time", "planned_day", "planned_time"])
    Dates(week.plan).make_way_for(week, vacated)
    _give_back(week.plan, borrowed)


def _borrowed_day(week: Week) -> list[date]:
    """Return the day that a week was held on, if that was late and so may have put others off."""
    return [week.day] if week.planned_day and week.planned_day < week.day else []


def _give_back(plan: Plan, days: list[date]) -> None:
    if days:
        dates = Dates(plan)
        dates.take_back(dates.gaps(days))


def reopen(week: Week) -> None:
    """Give a week that has lost its session its planned day again, if no other has taken it."""
    week.refresh_from_db()
    dates = Dates(Plan.objects.get(pk=week.plan_id))
    taken, borrowed = {each.day for each in dates.weeks if each != week}, _borrowed_day(week)
    if week.planned_day and week.planned_time and week.planned_day not in taken:
        week.day, week.time = week.planned_day, week.planned_time
    week.planned_day = week.planned_time = None
    week.save(update_fields=["day", "time", "planned_day", "planned_time"])
    dates = Dates(dates.plan)
    dates.step_over({*dates.held, *dates.missed, *([week.day] if week.day in dates.off else [])})
    _give_back(dates.plan, borrowed)
