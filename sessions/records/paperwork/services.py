from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from sessions.records.meeting import open_session, recounting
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
    with recounting(session):
        Attendance.objects.bulk_update(entries, ["status", "minutes", "arrived_at", "left_at"])
    session.minutes, session.activity = minutes, activity
    session.attendance_confirmed_at, session.length_is_estimate = timezone.now(), False
    session.save(
        update_fields=["minutes", "activity", "attendance_confirmed_at", "length_is_estimate"]
    )


@transaction.atomic
def enter_paper_session(
    group: Group,
    led_by: Facilitator,
    started_at: datetime,
    minutes: int,
    activity: str,
    topics: str,
) -> Session:
    return open_session(
        group,
        led_by,
        group.current_children(),
        started_at=started_at,
        ended_at=started_at + timedelta(minutes=minutes),
        planned_minutes=minutes,
        minutes=minutes,
        activity=activity,
        topics=topics,
        on_paper=True,
    )
