"""The principal's report. It holds numbers only: any typed text, a title too, can hold a name."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from sessions.percent import percent
from sessions.records.models import Attendance, Session


@dataclass
class Totals:
    sessions: int = 0
    expected: int = 0
    came: int = 0
    staff_minutes: int = 0
    child_minutes: int = 0

    @property
    def percent(self) -> int:
        return percent(self.came, self.expected)


@dataclass
class Report:
    overall: Totals = field(default_factory=Totals)
    by_kind: list[tuple[str, Totals]] = field(default_factory=list)
    by_month: list[tuple[str, Totals]] = field(default_factory=list)
    groups: int = 0
    children: int = 0
    unconfirmed: int = 0
    estimated: int = 0


def report_on(sessions: QuerySet[Session]) -> Report:
    attendance = Attendance.objects.filter(session__in=sessions).came()
    child_minutes = dict(attendance.values_list("session").annotate(Sum("minutes")))
    report = Report(
        children=attendance.values("child").distinct().count(),
        **sessions.aggregate(
            groups=Count("group", distinct=True),
            unconfirmed=Count("pk", filter=Q(attendance_confirmed_at=None)),
            estimated=Count("pk", filter=Q(length_is_estimate=True)),
        ),
    )
    kinds: dict[str, Totals] = defaultdict(Totals)
    months: dict[date, Totals] = defaultdict(Totals)
    zone = timezone.get_current_timezone()
    rows = sessions.values_list("pk", "started_at", "minutes", "kind", "expected", "group_size")
    for pk, started_at, minutes, kind, expected, came in rows:
        month = started_at.astimezone(zone).date().replace(day=1)
        for totals in (report.overall, kinds[kind], months[month]):
            totals.sessions += 1
            totals.expected += expected
            totals.came += came
            totals.staff_minutes += minutes
            totals.child_minutes += child_minutes.get(pk, 0)
    report.by_kind = [(Session.Kind(kind).label, kinds[kind]) for kind in sorted(kinds)]
    report.by_month = [(f"{month:%B %Y}", months[month]) for month in sorted(months)]
    return report
