"""The principal's report. It holds numbers only: any typed text, a title too, can hold a name."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from sessions.records.models import Attendance, Session
from sessions.reports.service_log import service_kind


@dataclass
class Totals:
    sessions: int = 0
    expected: int = 0
    came: int = 0
    staff_minutes: int = 0
    child_minutes: int = 0

    @property
    def percent(self) -> int:
        """As a calculator rounds it, except that 100% means that nobody was absent."""
        if not self.expected:
            return 0
        nearest = int(100 * self.came / self.expected + 0.5)
        return min(nearest, 99) if self.came < self.expected else nearest


@dataclass
class Report:
    overall: Totals = field(default_factory=Totals)
    by_kind: list[tuple[str, Totals]] = field(default_factory=list)
    by_month: list[tuple[str, Totals]] = field(default_factory=list)
    groups: int = 0
    children: int = 0
    unconfirmed: int = 0


def report_on(sessions: QuerySet[Session]) -> Report:
    attended = ~Q(status=Attendance.Status.ABSENT)
    attendance = Attendance.objects.filter(session__in=sessions)
    counts = {
        session: rest
        for session, *rest in attendance.values_list("session").annotate(
            expected=Count("pk"),
            came=Count("pk", filter=attended),
            child_minutes=Sum("minutes", filter=attended, default=0),
        )
    }
    report = Report(
        children=attendance.filter(attended).values("child").distinct().count(),
        groups=sessions.values("group").distinct().count(),
        unconfirmed=sessions.filter(attendance_confirmed_at=None).count(),
    )
    kinds: dict[str, Totals] = defaultdict(Totals)
    months: dict[date, Totals] = defaultdict(Totals)
    zone = timezone.get_current_timezone()
    rows = sessions.values_list("pk", "started_at", "minutes", "group__is_class")
    for pk, started_at, minutes, is_class in rows:
        expected, came, child_minutes = counts.get(pk, (0, 0, 0))
        month = started_at.astimezone(zone).date().replace(day=1)
        for totals in (report.overall, kinds[service_kind(is_class, expected)], months[month]):
            totals.sessions += 1
            totals.expected += expected
            totals.came += came
            totals.staff_minutes += minutes
            totals.child_minutes += child_minutes
    report.by_kind = [(kind, kinds[kind]) for kind in sorted(kinds)]
    report.by_month = [(f"{month:%B %Y}", months[month]) for month in sorted(months)]
    return report
