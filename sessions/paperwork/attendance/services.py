from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from sessions.records.attendance import open_session, recounting
from sessions.records.models import Attendance, Session
from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator


@transaction.atomic
def confirm_attendance(
    session: Session, minutes: int, activity: str, entries: list[Attendance]
) -> None:
    reasons = dict(session.attendance.values_list("pk", "reason"))
    for entry in entries:
        if entry.status == Attendance.Status.PRESENT or not entry.came:
            entry.arrived_at = entry.left_at = None
        if entry.reason != reasons[entry.pk]:
            entry.save(update_fields=["reason"])  # Not in bulk, so that its names are marked.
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
    present: Collection[Child],
    led_by: Facilitator,
    started_at: datetime,
    minutes: int,
    **details: Any,
) -> Session:
    return open_session(
        group,
        led_by,
        present,
        started_at=started_at,
        ended_at=started_at + timedelta(minutes=minutes),
        planned_minutes=minutes,
        minutes=minutes,
        on_paper=True,
        **details,
    )
