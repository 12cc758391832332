"""Opening and closing a session's record."""

from collections.abc import Collection
from datetime import datetime

from django.utils import timezone

from sessions.records.models import Attendance, Session
from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator

# A session left open overnight is counted as planned, and corrected when attendance is confirmed.
LONGEST_BELIEVABLE_MINUTES = 240


def open_session(
    group: Group, led_by: Facilitator, present: Collection[Child], planned_minutes: int
) -> Session:
    session = Session.objects.create(group=group, led_by=led_by, planned_minutes=planned_minutes)
    Attendance.objects.bulk_create(
        Attendance(
            session=session,
            child=child,
            status=Attendance.Status.PRESENT if child in present else Attendance.Status.ABSENT,
        )
        for child in group.current_children()
    )
    return session


def record_arrival(session: Session, child: Child) -> None:
    """A latecomer, or a child who had left and is back."""
    entry, _ = Attendance.objects.get_or_create(
        session=session, child=child, defaults={"status": Attendance.Status.ABSENT}
    )
    if entry.status == Attendance.Status.ABSENT:
        entry.arrived_at = timezone.now()
    entry.left_at = None
    entry.status = Attendance.Status.LATE if entry.arrived_at else Attendance.Status.PRESENT
    entry.save()


def record_departure(session: Session, child: Child) -> None:
    session.attendance.filter(child=child).update(
        status=Attendance.Status.LEFT_EARLY, left_at=timezone.now()
    )


def close_session(session: Session) -> None:
    """Ends it now, and proposes everybody's minutes."""
    session.ended_at = ended_at = timezone.now()
    session.minutes = _minutes(session.started_at, ended_at)
    if session.minutes > LONGEST_BELIEVABLE_MINUTES:
        session.minutes = session.planned_minutes
    session.save(update_fields=["ended_at", "minutes"])
    for entry in session.attendance.exclude(status=Attendance.Status.ABSENT):
        stayed = _minutes(entry.arrived_at or session.started_at, entry.left_at or ended_at)
        entry.minutes = min(stayed, session.minutes)
        entry.save(update_fields=["minutes"])


def _minutes(start: datetime, end: datetime) -> int:
    return max(1, round((end - start).total_seconds() / 60))
