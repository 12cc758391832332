"""Mending a session that has ended. Views call these while holding the session's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from sessions.paperwork.notes.services import add_correction
from sessions.records.attendance import recounting
from sessions.records.models import Attendance, Session
from sessions.records.phrasing import counted, day, day_and_clock
from sessions.roster.models import Child
from sessions.staff.models import Facilitator

REASON = "The reason for the absence"
# When a concern was raised or a note was signed is part of that record, and never moves.
MOVES_WITH_THE_START = {
    "attendance": ("arrived_at", "left_at"),
    "responses": ("asked_at", "shown_at", "answered_at"),
    "check_ins": ("at",),
    "goal_tries": ("at",),
    "quick_notes": ("at",),
    "ratings": ("at",),
}


@contextmanager
def amending(session: Session, by: Facilitator) -> Iterator[None]:
    """Add an addendum to each signed note whose facts change inside this block."""
    with transaction.atomic():
        before = _signed_facts(session)
        yield
        for child_id, facts in _signed_facts(session).items():
            changes = [
                _correction(label, old, facts[label])
                for label, old in before.get(child_id, {}).items()
                if old != facts[label]
            ]
            if changes:
                add_correction(session.notes.signed().get(child=child_id), by, " ".join(changes))


def _correction(label: str, old: str, new: str) -> str:
    """Describe one change. A reason is not quoted, since corrections are not checked for names."""
    if label == REASON:
        return f"{label} was changed."
    return f"{label} was corrected from {old} to {new}."


def _signed_facts(session: Session) -> dict[int, dict[str, str]]:
    signed = session.notes.signed()
    return {
        entry.child_id: {
            "The start": day_and_clock(session.started_at),
            "The length": counted(session.minutes, "minute"),
            "The leader": session.led_by_name,
            "The group size": counted(session.group_size, "child", "children"),
            "Attendance": f"{entry.get_status_display().lower()} ({entry.minutes} min)",
            "The day made up": day(entry.makes_up_for) if entry.makes_up_for else "none",
            REASON: entry.reason if entry.status == Attendance.Status.ABSENT else "",
        }
        for entry in session.attendance.filter(child__in=signed.values("child"))
    }


def correct_session(
    session: Session, by: Facilitator, started_at: datetime, led_by: Facilitator, is_class: bool
) -> None:
    with amending(session, by):
        if started_at != session.started_at.replace(second=0, microsecond=0):
            _move_make_ups(session, timezone.localdate(started_at), by)
            _move(session, started_at)
        if led_by.pk != session.led_by_id:
            session.led_by, session.led_by_name = led_by, str(led_by)
        session.kind = Session.Kind.of(session.expected, is_class=is_class)
        session.save(update_fields=["started_at", "ended_at", "led_by", "led_by_name", "kind"])


def _move(session: Session, started_at: datetime) -> None:
    shift = started_at - session.started_at
    for rows, fields in MOVES_WITH_THE_START.items():
        getattr(session, rows).update(**{name: F(name) + shift for name in fields})
    session.started_at = started_at
    session.ended_at = session.finished_at


def _move_make_ups(missed: Session, to: date, by: Facilitator) -> None:
    linked = Attendance.objects.filter(
        session__group=missed.group_id,
        child__in=missed.attendance.filter(status=Attendance.Status.ABSENT).values("child"),
        makes_up_for=timezone.localdate(missed.started_at),
    ).exclude(session=missed)
    for make_up in Session.objects.filter(pk__in=linked.values("session")):
        with amending(make_up, by):
            linked.filter(session=make_up).update(makes_up_for=to)


def add_missing_child(
    session: Session, by: Facilitator, child: Child, status: str, minutes: int
) -> None:
    with amending(session, by), recounting(session):
        Attendance.objects.create(session=session, child=child, status=status, minutes=minutes)


def why_it_stays(session: Session, by: Facilitator) -> str:
    """Return why a session cannot be removed, or "" if it can."""
    if session.ended_at is None:
        return "End the session first."
    if session.notes.exclude(signed_at=None).exists() or session.concerns.exists():
        return "This session has lasting records, so it stays: a signed note, or a concern."
    if session.responses.filter(unread=True).exists():
        return "Read what was typed or drawn first."
    if session.led_by_id != by.pk and not session.group.is_managed_by(by):
        return "Only the adult who led this session, or the group’s owner, can remove it."
    return ""
