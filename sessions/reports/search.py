"""One search over everything that a facilitator may read."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F, Q, QuerySet, Value
from django.db.models.fields import BigIntegerField
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from sessions.plans.models import MissedMeeting
from sessions.records.days import midnight
from sessions.records.filters import Scope, usual_periods
from sessions.records.matching import contains_any, pattern
from sessions.records.models import (
    Attendance,
    Concern,
    GoalReview,
    Note,
    PrivateNote,
    QuickNote,
    Response,
    Session,
)
from sessions.staff.models import Facilitator

_BEFORE_A_FIND, _EXCERPT = 80, 280


@dataclass(frozen=True)
class SearchedModel:
    kind: str
    rows: QuerySet[Any]
    fields: dict[str, str]  # A field's name, and what it is called in a result.
    url: Callable[["Hit"], str]
    # Paths from a row.
    session: str | None = "session"
    group: str = "session__group"
    when: str = "session__started_at"
    child: str | None = "child"
    # The children of a row that is about no one child.
    children: str = ""


@dataclass(frozen=True)
class Hit:
    source: SearchedModel
    pk: int
    session_id: int | None
    group_id: int
    child_id: int | None
    when: datetime
    texts: list[tuple[str, str]]

    @property
    def kind(self) -> str:
        return self.source.kind

    @property
    def url(self) -> str:
        return self.source.url(self)


def search(
    facilitator: Facilitator,
    scope: Scope,
    words: Sequence[str],
    child_id: int | None,
    limit: int,
) -> list[Hit]:
    """The newest `limit` entries that hold every word."""
    hits = [
        hit
        for source in _sources(facilitator)
        for hit in _hits(source, scope, words, child_id, limit)
    ]
    hits.sort(key=lambda hit: (hit.when, hit.session_id or 0), reverse=True)
    return hits[:limit]


def _sources(facilitator: Facilitator) -> list[SearchedModel]:
    unasked = Q(status__in=[Response.Status.WAITING, Response.Status.WITHDRAWN], jot="")
    return [
        SearchedModel(
            "Concern",
            Concern.objects.all(),
            {"words": "Words", "action_taken": "Done"},
            lambda hit: reverse("paperwork:concern", args=[hit.pk]),
        ),
        SearchedModel(
            "Note", Note.objects.all(), {"text": "", "addendum_draft": "Unsigned addendum"}, _note
        ),
        SearchedModel(
            "Group summary",
            Session.objects.all(),
            {"summary": ""},
            _session,
            session="pk",
            group="group",
            when="started_at",
            child=None,
            children="attendance__child",
        ),
        SearchedModel("Quick note", QuickNote.objects.all(), {"text": ""}, _session),
        SearchedModel(
            "Private note",
            PrivateNote.objects.filter(author=facilitator),
            {"text": ""},
            lambda hit: f"{_note(hit) if hit.child_id else _after(hit)}?open=private#private-note",
        ),
        SearchedModel(
            "Response",
            Response.objects.exclude(unasked),
            {"wording": "Question", "answer": "Answer", "jot": "Jot"},
            _session,
        ),
        SearchedModel("Absence", Attendance.objects.all(), {"reason": "Reason"}, _note),
        SearchedModel(
            "Missed meeting",
            MissedMeeting.objects.all(),
            {"reason": "Reason"},
            lambda hit: reverse("plans:plan", args=[hit.group_id]),
            session=None,
            group="group",
            when="starts_at",
            child=None,
            children="children",
        ),
        SearchedModel(
            "Progress report",
            GoalReview.objects.all(),
            {"comment": "Comment", "baseline": "Baseline"},
            _progress_report,
            session=None,
            group="goal__group",
            when="day",
            child="goal__child",
        ),
    ]


def _session(hit: Hit) -> str:
    return reverse("paperwork:session", args=[hit.session_id])


def _after(hit: Hit) -> str:
    return reverse("paperwork:after-session", args=[hit.session_id])


def _note(hit: Hit) -> str:
    return reverse("paperwork:note", args=[hit.session_id, hit.child_id])


def _progress_report(hit: Hit) -> str:
    _, year_began, day = usual_periods(hit.when.date())[0]
    days = {"start": year_began, "end": day}
    return reverse("reports:progress-report", args=[hit.child_id], query=days)


def _hits(
    source: SearchedModel, scope: Scope, words: Sequence[str], child_id: int | None, limit: int
) -> Iterator[Hit]:
    # The words come first, because they turn away the most rows.
    rows = source.rows.model.objects.filter(*(contains_any(source.fields, [w]) for w in words))
    # The cast keeps the database off the group's index. It then reads back from the newest session
    # and stops when it has enough, instead of finding every match and sorting them.
    rows = (rows & source.rows).alias(in_group=Cast(source.group, BigIntegerField()))
    is_dated = source.when == "day"  # Django would take a moment's day in the server's zone.
    since, until = (each.date() if is_dated else each for each in (scope.since, scope.until))
    days = {f"{source.when}__gte": since, f"{source.when}__lt": until}
    rows = rows.filter(in_group__in=scope.groups, **days)
    if child_id:
        rows = rows.filter(**{source.child or source.children: child_id})
    if not words:
        rows = rows.exclude(**dict.fromkeys(source.fields, ""))
    session, child = (
        F(path) if path else Value(None, BigIntegerField())
        for path in (source.session, source.child)
    )
    found = rows.order_by(f"-{source.when}", F(source.session or "pk").desc(), "pk").values_list(
        "pk", session, source.group, child, source.when, *source.fields
    )
    for pk, session_id, group_id, whose, when, *texts in found[:limit]:
        moment = midnight(when) if is_dated else when
        named = [each for each in zip(source.fields.values(), texts, strict=True) if each[1]]
        yield Hit(source, pk, session_id, group_id, whose, moment, named)


def excerpt(text: str, words: Sequence[str]) -> SafeString:
    """The part of a text around its first find, with every find marked."""
    finder = re.compile(f"({'|'.join(map(pattern, words)) or '(?!)'})")
    first = finder.search(text)
    start = max(0, first.start() - _BEFORE_A_FIND) if first and len(text) > _EXCERPT else 0
    end = start + _EXCERPT
    shown = f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"
    parts = (
        (format_html("<mark>{}</mark>", part) if place % 2 else part,)
        for place, part in enumerate(finder.split(shown))
    )
    return format_html_join("", "{}", parts)
