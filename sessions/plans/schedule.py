"""Where a plan stands."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Min, OuterRef, QuerySet, Subquery, Window
from django.db.models.functions import RowNumber
from django.db.models.lookups import LessThan
from django.utils import timezone

from sessions.plans.models import Plan, Week
from sessions.roster.models import Group

_EARLIEST_FIRST = ("day", "time", "number")


def weeks_of(groups: Iterable[Group | int]) -> QuerySet[Any]:
    """Each with its `plan_length`, and the `session_pk` of its session, if any."""
    length = Plan.objects.filter(pk=OuterRef("plan")).annotate(length=Count("weeks"))
    weeks = Week.objects.filter(plan__group__in=groups).select_related("plan", "missed")
    return weeks.annotate(
        plan_length=Subquery(length.values("length")),
        session_pk=Min("sessions"),
    ).order_by("number")


def open_weeks(groups: Iterable[Group | int]) -> QuerySet[Any]:
    """Those that have not been held, skipped or canceled, the earliest first."""
    return weeks_of(groups).filter(session_pk=None, missed=None).order_by(*_EARLIEST_FIRST)


def details_for(week: Week | None) -> dict[str, Any]:
    """What a session keeps of its week."""
    if week is None:
        return {}
    return {
        "week": week,
        "week_label": f"{week} of {week.plan.weeks.count()}",
        "objective": week.objective,
        "summary": week.summary,
        "summary_is_a_draft": bool(week.summary),
    }


@dataclass
class Outlook:
    """A plan's next week, and the first that went by with no word of what happened."""

    next: Week | None = None
    overdue: Week | None = None


def outlooks(groups: Iterable[Group | int]) -> dict[int, Outlook]:
    """By group, for those with a week still open."""
    found: dict[int, Outlook] = {}
    past_or_not: tuple[Any, ...] = (F("plan"), LessThan(F("day"), timezone.localdate()))
    place = Window(RowNumber(), partition_by=past_or_not, order_by=_EARLIEST_FIRST)
    for week in open_weeks(groups).annotate(place=place).filter(place=1):
        outlook = found.setdefault(week.plan.group_id, Outlook())
        if week.is_past:
            outlook.overdue = week
        else:
            outlook.next = week
    return found
