"""Mending a session that has ended. Views call these while holding the session's lock."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from sessions.paperwork.corrections.addenda import amending
from sessions.paperwork.corrections.lists import relist
from sessions.plans.holding import reopen, take_week
from sessions.plans.models import Week
from sessions.records.attendance import recounting
from sessions.records.models import Attendance, Session
from sessions.roster.models import Child
from sessions.roster.stays import was_there
from sessions.staff.models import Facilitator

OUTSIDE_THE_PLAN: dict[str, Any] = {
    "week": None,
    "week_label": "",
    "objective": "",
    "summary": "",
    "summary_is_a_draft": False,
}
# When a concern was raised or a note was signed is part of that record, and never moves.
MOVES_WITH_THE_START = {
    "attendance": ("arrived_at", "left_at"),
    "responses": ("asked_at", "shown_at", "answered_at"),
    "check_ins": ("at",),
    "goal_tries": ("at",),
    "quick_notes": ("at",),
    "ratings": ("at",),
}


def correct_session(
    session: Session,
    by: Facilitator,
    *,
    started_at: datetime,
    led_by: Facilitator,
    is_class: bool,
    week: Week | None,
    were_there: Mapping[Child, bool],
) -> None:
    has_moved = started_at != session.started_at.replace(second=0, microsecond=0)
    with amending(session, by):
        if has_moved:
            _move_make_ups(session, timezone.localdate(started_at), by)
            _take_that_days_words(session, started_at)
            _move(session, started_at)
        if led_by.pk != session.led_by_id:
            session.led_by, session.led_by_name = led_by, str(led_by)
        session.kind = Session.Kind.of(session.expected, is_class=is_class)
        session.save(update_fields=["started_at", "ended_at", "led_by", "led_by_name", "kind"])
        if has_moved:
            with recounting(session):
                relist(session, were_there)
        if has_moved or week != session.week:
            _take_week(session, week)


def _take_week(session: Session, week: Week | None) -> None:
    """Give a session another week, or its week another day. The adult's own summary stays."""
    if session.attendance.exclude(makes_up_for=None).exists():
        return
    before = session.week
    details = take_week(session.group, session.started_at, week)
    if week == before:
        return
    details = OUTSIDE_THE_PLAN | details
    is_own_summary = session.summary and not session.summary_is_a_draft
    if is_own_summary or session.notes.signed().exists():
        del details["summary"], details["summary_is_a_draft"]
    for name, value in details.items():
        setattr(session, name, value)
    session.save(update_fields=details)
    if before:
        reopen(before)


def remove_session(session: Session) -> None:
    week = session.week
    session.delete()
    if week:
        reopen(week)


def _move(session: Session, started_at: datetime) -> None:
    shift = started_at - session.started_at
    for rows, fields in MOVES_WITH_THE_START.items():
        getattr(session, rows).update(**{name: F(name) + shift for name in fields})
    session.started_at = started_at
    session.ended_at = session.finished_at


def _take_that_days_words(session: Session, to: datetime) -> None:
    """Give the session the group's name and the goals of its new day, where they were different."""
    if (name := session.group.name_at(to)) != session.group.name_at(session.started_at):
        session.group_name = name
        session.save(update_fields=["group_name"])
    for attempt in session.goal_tries.prefetch_related("goal__former"):
        if (then := attempt.goal.as_at(to)) != attempt.goal.as_at(session.started_at):
            attempt.wording, attempt.target, attempt.out_of = then.text, then.target, then.out_of
            attempt.save(update_fields=["wording", "target", "out_of"])


def make_ups_of(missed: Session) -> QuerySet[Attendance]:
    return Attendance.objects.filter(
        session__group=missed.group_id,
        child__in=missed.attendance.filter(status=Attendance.Status.ABSENT).values("child"),
        makes_up_for=timezone.localdate(missed.started_at),
    ).exclude(session=missed)


def _move_make_ups(missed: Session, to: date, by: Facilitator) -> None:
    linked = make_ups_of(missed)
    for make_up in Session.objects.filter(pk__in=linked.values("session")):
        with amending(make_up, by):
            linked.filter(session=make_up).update(makes_up_for=to)


def add_missing_child(
    session: Session, by: Facilitator, child: Child, status: str, minutes: int
) -> None:
    was_there(session.group, child, session.started_at)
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
