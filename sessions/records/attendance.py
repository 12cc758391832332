"""Opening and closing a session's record."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Count, Q
from django.utils import timezone

from sessions.records.length import NO_TIME, Length, whole_minutes
from sessions.records.missed import make_up_of
from sessions.records.models import Attendance, Session
from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator

Status = Attendance.Status


def open_session(
    group: Group,
    led_by: Facilitator,
    present: Collection[Child],
    makes_up_for: date | None = None,
    **details: Any,
) -> Session:
    """Create a session with its attendance. `details` are further fields of the session.

    Whoever was in the group then is expected, except at a make-up or where consent was declined.
    """
    start = details.setdefault("started_at", timezone.now())
    children = list(dict.fromkeys([*group.children_at(start), *present]))
    due = [] if makes_up_for else group.expected_children(start)
    entries = {child: _first_status(child, present, due) for child in children}
    expected = sum(status != Status.NOT_EXPECTED for status in entries.values())
    waiting = make_up_of(group, makes_up_for).children if makes_up_for else []
    is_class = group.is_class and (not makes_up_for or expected > len(children) / 2)
    session = Session.objects.create(
        group=group,
        led_by=led_by,
        kind=Session.Kind.of(expected, is_class=is_class),
        expected=expected,
        group_size=sum(child in present for child in children),
        **details,
    )
    Attendance.objects.bulk_create(
        Attendance(
            session=session,
            child=child,
            status=status,
            minutes=session.minutes if child in present else 0,
            makes_up_for=makes_up_for if child in waiting else None,
        )
        for child, status in entries.items()
    )
    return session


def _first_status(child: Child, present: Collection[Child], due: Collection[Child]) -> Status:
    if child in present:
        return Status.PRESENT
    return Status.ABSENT if child in due else Status.NOT_EXPECTED


@contextmanager
def recounting(session: Session) -> Iterator[None]:
    """Update the session's head counts after a change of attendance inside this block.

    Only the difference is counted: a child who was erased has no entry, and was still there.
    """
    counts = {
        "expected": Count("pk", filter=~Q(status=Status.NOT_EXPECTED)),
        "group_size": Count("pk", filter=~Q(status__in=Attendance.AWAY)),
    }
    before = session.attendance.aggregate(**counts)
    yield
    after = session.attendance.aggregate(**counts)
    session.refresh_from_db(fields=["kind", *counts])
    for name in counts:
        setattr(session, name, after[name] + max(0, getattr(session, name) - before[name]))
    session.kind = Session.Kind.of(session.expected, is_class=session.is_class)
    session.save(update_fields=["kind", *counts])


def record_arrival(session: Session, child: Child) -> None:
    """Record that a latecomer has come, or that a child who had left is back."""
    with recounting(session):
        entry, _ = Attendance.objects.get_or_create(
            session=session, child=child, defaults={"status": Status.ABSENT}
        )
        now = timezone.now()
        if not entry.came:
            entry.arrived_at = now
        elif entry.left_at:
            entry.time_away += max(now - entry.left_at, NO_TIME)
        entry.left_at = None
        entry.status = Status.LATE if entry.arrived_at else Status.PRESENT
        entry.save()


def record_departure(session: Session, child: Child) -> None:
    session.attendance.filter(child=child).update(status=Status.LEFT_EARLY, left_at=timezone.now())


def record_guest(session: Session, name: str, *, instead_of: str = "") -> None:
    """Add a grown-up to the session's guests, or rename one. An empty name removes them."""
    session.refresh_from_db(fields=["guests"])
    name = " ".join(name.split())
    names = [name if each == instead_of else each for each in session.guest_names]
    session.guests = "\n".join(filter(None, dict.fromkeys([*names, name])))
    session.save(update_fields=["guests"])


def close_session(session: Session, length: Length) -> None:
    """End the session now, and propose everybody's minutes."""
    session.ended_at = timezone.now()
    session.minutes, session.length_is_estimate = length.minutes, length.is_estimate
    session.save(update_fields=["ended_at", "minutes", "length_is_estimate"])
    for entry in session.attendance.came():
        entry.minutes = whole_minutes(
            _stay(length, entry.arrived_at, entry.left_at) - entry.time_away
        )
        entry.save(update_fields=["minutes"])


def _stay(length: Length, arrived: datetime | None, left: datetime | None) -> timedelta:
    missed = length.until(arrived) if arrived else NO_TIME
    return (length.until(left) if left else length.total) - missed
