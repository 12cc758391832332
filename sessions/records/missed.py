"""Who missed which day, and whether it has been made up."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import BigIntegerField, F, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from sessions.days import between
from sessions.plans.models import MissedMeeting
from sessions.records.models import Attendance
from sessions.roster.models import Child, Group


@dataclass(frozen=True)
class Miss:
    day: date
    group_id: int
    child_id: int
    reason: str
    made_up_on: date | None


@dataclass(frozen=True)
class MakeUp:
    """Those who missed one day and still wait, some of whom may have left the group since."""

    day: date
    children: list[Child]
    # Whom to check at first: those who are still in the group, and one who was asked for.
    expected: list[Child]
    made_up_on: list[date]


def make_ups_for(groups: Collection[int], first: date, last: date) -> QuerySet[Attendance]:
    """Return the attendance of those who came to make up for one of these days."""
    # The cast has the database start from the few make-ups, and not from every session.
    rows = Attendance.objects.came().alias(in_group=Cast("session__group", BigIntegerField()))
    return rows.filter(in_group__in=groups, makes_up_for__range=(first, last))


def misses(groups: Collection[int], first: date, last: date) -> list[Miss]:
    """Return who missed which day, oldest first. Missing a make-up adds no further miss."""
    zone = timezone.get_current_timezone()
    whose = ("session__group", "child", "session__started_at")
    make_ups = make_ups_for(groups, first, last)
    made_up = {
        (day, group, child): start.astimezone(zone).date()
        for group, child, start, day in make_ups.values_list(*whose, "makes_up_for")
    }
    absences = Attendance.objects.filter(
        between("session__started_at", first, last),
        session__group__in=groups,
        session__ended_at__isnull=False,
        status=Attendance.Status.ABSENT,
        makes_up_for=None,
    )
    reasons = {
        (start.astimezone(zone).date(), group, child): reason
        for group, child, start, reason in absences.values_list(*whose, "reason")
    }
    canceled = MissedMeeting.objects.filter(
        between("starts_at", first, last),
        kind=MissedMeeting.Kind.CANCELED,
        group__in=groups,
        children__memberships__group=F("group"),
    )
    for group, child, start, reason in canceled.values_list(
        "group", "children", "starts_at", "reason"
    ):
        reasons.setdefault((start.astimezone(zone).date(), group, child), reason)
    return [Miss(*key, reasons[key], made_up.get(key)) for key in sorted(reasons)]


def make_up_of(group: Group, day: date, asked_for: str = "") -> MakeUp:
    """Return who waits to make up that day. `asked_for` is a child's id."""
    missed = misses([group.pk], day, day)
    waiting = [miss.child_id for miss in missed if not miss.made_up_on]
    members = group.memberships.filter(child__in=waiting).select_related("child").order_by("pk")
    return MakeUp(
        day,
        [each.child for each in members],
        [each.child for each in members if not each.left_at or str(each.child_id) == asked_for],
        sorted({miss.made_up_on for miss in missed if miss.made_up_on}),
    )


def make_up_asked(group: Group, query: Mapping[str, Any]) -> MakeUp | None:
    """Return the make-up that `?makes_up_for=2026-10-06` asks for. It may have no children."""
    with suppress(ValueError, OverflowError):
        day = date.fromisoformat(query.get("makes_up_for", ""))
        return make_up_of(group, day, query.get("child", ""))
    return None


def is_too_early(held_on: date, missed: date) -> bool:
    """Return whether a make-up is dated before its day. One that is canceled ahead can be today."""
    return held_on < min(missed, timezone.localdate())
