"""One search over everything that a facilitator may read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F, Q, QuerySet, Value
from django.db.models.fields import BigIntegerField
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from sessions.records.matching import contains_any, pattern
from sessions.records.models import (
    Concern,
    Note,
    PrivateNote,
    QuickNote,
    Response,
    Session,
)
from sessions.reports.filters import Scope
from sessions.staff.models import Facilitator

_BEFORE_A_FIND, _EXCERPT = 80, 280


@dataclass(frozen=True)
class Source:
    kind: str
    rows: QuerySet[Any]
    fields: dict[str, str]  # A field's name, and what it is called in a result.


@dataclass(frozen=True)
class Hit:
    kind: str
    pk: int
    session_id: int
    group_id: int
    child_id: int | None
    when: datetime
    texts: list[tuple[str, str]]

    @property
    def url(self) -> str:
        if self.kind == "Concern":
            return reverse("records:concern", args=[self.pk])
        if self.kind == "Note":
            return reverse("records:note", args=[self.session_id, self.child_id])
        if self.kind == "Private note":
            page = (
                reverse("records:note", args=[self.session_id, self.child_id])
                if self.child_id
                else reverse("records:after-session", args=[self.session_id])
            )
            return f"{page}?open=private#private-note"
        return reverse("records:session", args=[self.session_id])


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
    hits.sort(key=lambda hit: (hit.when, hit.session_id), reverse=True)
    return hits[:limit]


def _sources(facilitator: Facilitator) -> list[Source]:
    unasked = Q(status__in=[Response.Status.WAITING, Response.Status.WITHDRAWN], jot="")
    return [
        Source("Concern", Concern.objects.all(), {"words": "Words", "action_taken": "Done"}),
        Source("Note", Note.objects.all(), {"text": "", "addendum_draft": "Unsigned addendum"}),
        Source("Group summary", Session.objects.all(), {"summary": ""}),
        Source("Quick note", QuickNote.objects.all(), {"text": ""}),
        Source("Private note", PrivateNote.objects.filter(author=facilitator), {"text": ""}),
        Source(
            "Response",
            Response.objects.exclude(unasked),
            {"wording": "Question", "answer": "Answer", "jot": "Jot"},
        ),
    ]


def _hits(
    source: Source,
    scope: Scope,
    words: Sequence[str],
    child_id: int | None,
    limit: int,
) -> list[Hit]:
    is_summary = source.rows.model is Session
    via = "" if is_summary else "session__"
    days = {f"{via}started_at__gte": scope.since, f"{via}started_at__lt": scope.until}
    # The words come first, because they turn away the most rows.
    rows = source.rows.model.objects.filter(*(contains_any(source.fields, [w]) for w in words))
    # The cast keeps the database off the group's index. It then reads back from the newest session
    # and stops when it has enough, instead of finding every match and sorting them.
    rows = (rows & source.rows).alias(in_group=Cast(f"{via}group", BigIntegerField()))
    rows = rows.filter(in_group__in=scope.groups, **days)
    if child_id:
        rows = (
            rows.filter(attendance__child=child_id) if is_summary else rows.filter(child=child_id)
        )
    if not words:
        rows = rows.exclude(**dict.fromkeys(source.fields, ""))
    found = rows.order_by(f"-{via}started_at", f"-{via}pk", "pk").values_list(
        "pk",
        F(f"{via}pk"),
        f"{via}group",
        Value(None, BigIntegerField()) if is_summary else "child",
        f"{via}started_at",
        *source.fields,
    )
    return [
        Hit(
            source.kind,
            *(pk, session, group, child, when),
            [
                (name, text)
                for name, text in zip(source.fields.values(), texts, strict=True)
                if text
            ],
        )
        for pk, session, group, child, when, *texts in found[:limit]
    ]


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
