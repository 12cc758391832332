from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from sessions.records.models import Attendance, Session
from sessions.roster.models import Group
from sessions.staff.models import Facilitator


@transaction.atomic
def confirm_attendance(
    session: Session, minutes: int, activity: str, entries: list[Attendance]
) -> None:
    for entry in entries:
        if entry.status in (Attendance.Status.PRESENT, Attendance.Status.ABSENT):
            entry.arrived_at = entry.left_at = None
    Attendance.objects.bulk_update(entries, ["status", "minutes", "arrived_at", "left_at"])
    session.minutes, session.activity = minutes, activity
    session.attendance_confirmed_at = timezone.now()
    session.save(update_fields=["minutes", "activity", "attendance_confirmed_at"])


@transaction.atomic
def enter_paper_session(
    group: Group, by: Facilitator, started_at: datetime, minutes: int, activity: str, topics: str
) -> Session:
    session = Session.objects.create(
        group=group,
        led_by=by,
        started_at=started_at,
        ended_at=started_at + timedelta(minutes=minutes),
        planned_minutes=minutes,
        minutes=minutes,
        activity=activity,
        topics=topics,
        on_paper=True,
    )
    Attendance.objects.bulk_create(
        Attendance(session=session, child=child, minutes=minutes)
        for child in group.current_children()
    )
    return session


def can_be_removed(session: Session) -> bool:
    """A session that was entered by mistake, as long as nothing lasting hangs on it."""
    return (
        session.on_paper
        and not session.notes.exclude(signed_at=None).exists()
        and not session.concerns.exists()
    )
