"""Keeps a session's list of children to those who were in the group on its day."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from sessions.records.models import Attendance, Session
from sessions.roster.labels import group_labels
from sessions.roster.models import Child
from sessions.roster.stays import was_there

Status = Attendance.Status

# Besides attendance, a session's rows that are about a child.
RECORDS = ("responses", "check_ins", "ratings", "notes", "quick_notes", "private_notes", "concerns")


class Doubt(NamedTuple):
    child: Child
    label: str
    was_a_member: bool
    guess: bool


def has_records(entry: Attendance) -> bool:
    session, child = entry.session, entry.child_id
    rows = (getattr(session, name).filter(child=child) for name in RECORDS)
    return any(each.exists() for each in (*rows, session.goal_tries.filter(goal__child=child)))


def doubts_about(session: Session, start: datetime) -> list[Doubt]:
    """Return those whom only the adult can place, if the session moves to that time."""
    group, listed = session.group, {each.child for each in session.attendance.all()}
    came = [e.child for e in _outsiders(session, start) if e.came and not has_records(e)]
    is_a_make_up = session.attendance.exclude(makes_up_for=None).exists()
    known = {*listed, *group.children_at(session.started_at)}
    new = [] if is_a_make_up else [c for c in group.expected_children(start) if c not in known]
    labels = group_labels(group)
    return [
        *(Doubt(child, labels[child.pk], False, guess=False) for child in came),
        *(Doubt(child, labels[child.pk], True, guess=session.on_paper) for child in new),
    ]


def relist(session: Session, were_there: Mapping[Child, bool]) -> None:
    """Apply the answers to `doubts_about`. A child who has records in the session was there."""
    outsiders = _outsiders(session, session.started_at)
    for entry in outsiders:
        if were_there.get(entry.child) or has_records(entry):
            was_there(session.group, entry.child, session.started_at)
        else:
            entry.delete()
    for child in were_there.keys() - {entry.child for entry in outsiders}:
        status, minutes = (
            (Status.PRESENT, session.minutes) if were_there[child] else (Status.ABSENT, 0)
        )
        session.attendance.create(child=child, status=status, minutes=minutes)


def _outsiders(session: Session, start: datetime) -> list[Attendance]:
    """Return the entries of those who were no members then. A make-up goes by the day missed."""
    members = session.group.memberships.at(start).values("child")
    entries = session.attendance.filter(makes_up_for=None).exclude(child__in=members)
    return list(entries.select_related("child").order_by("pk"))
