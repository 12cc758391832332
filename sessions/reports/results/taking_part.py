"""Who took part in a group, and how their goals stand."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Min
from django.utils import timezone

from sessions.records.models import Attendance, GoalReview, GoalTry
from sessions.reports.progress.weeks import SessionTries
from sessions.reports.totals import Report, report_on
from sessions.roster.models import Child, Group


@dataclass(frozen=True)
class TakingPart:
    report: Report
    children: list[Child]
    first: datetime | None
    last: datetime | None


@dataclass(frozen=True)
class Goals:
    met: int
    measured: int
    unmeasured: int


def taking_part(group: Group) -> TakingPart:
    sessions = group.sessions.exclude(ended_at=None)
    came = Attendance.objects.filter(session__in=sessions).came()
    return TakingPart(
        report_on(sessions),
        list(Child.objects.filter(pk__in=came.values("child"))),
        **sessions.aggregate(first=Min("started_at"), last=Max("started_at")),
    )


def goals_of(group: Group) -> Goals:
    """By the latest word on each: a session's tries against that day's target, or a review."""
    tries = GoalTry.objects.counted().filter(goal__group=group).exclude(session__ended_at=None)
    rows = tries.values_list("goal", "session__started_at", "target", "out_of", "result")
    sessions: dict[tuple[datetime, int], SessionTries] = defaultdict(SessionTries)
    for goal, started_at, target, out_of, result, count in rows.annotate(Count("pk")):
        that_day = sessions[started_at, goal]
        that_day.target, that_day.out_of = target, out_of
        that_day.add(result, count)
    verdicts = [
        (timezone.localdate(started_at), goal, sessions[started_at, goal].is_met)
        for started_at, goal in sorted(sessions)
    ]
    reviews = GoalReview.objects.filter(goal__group=group).exclude(status="")
    verdicts += [(r.day, r.goal_id, r.status == GoalReview.Status.MET) for r in reviews]
    # The sort is stable, so a review outweighs the tries of its own day.
    is_met = {goal: met for _day, goal, met in sorted(verdicts, key=lambda each: each[0])}
    return Goals(sum(is_met.values()), len(is_met), group.goals.count() - len(is_met))
