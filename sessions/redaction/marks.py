"""Keeps a word known as a name after its bearer is renamed, erased or out of the reader's sight.

A mark says where the word stands in a stored text. It has neither the word nor whose name it is,
so it adds nothing to what the text's readers can read, and it ends when the word does. A check
reads the marked words of a group back, and looks for them as it does for any name.
`listeners` says when marks are made.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Model, Q, QuerySet, TextField
from django.db.models.functions import Cast

from sessions.plans.models import Letter, MissedMeeting, RatingItem, Week
from sessions.records.matching import contains_any
from sessions.records.models import (
    Addendum,
    Attendance,
    GoalReview,
    ItemAsRated,
    NameMark,
    Note,
    QuickNote,
    Response,
    Session,
)
from sessions.redaction.finder import NameFinder, words_to_sift_by
from sessions.redaction.student_ids import is_an_id
from sessions.roster.models import Child, Goal

# With more, the database is no quicker at sifting the rows than we are at reading them.
MOST_WORDS_TO_SIFT_BY = 12


@dataclass(frozen=True)
class MarkedModel:
    """A model with text that can reach a copy."""

    model: type[Any]
    fields: tuple[str, ...]
    group: str = "session__group"
    # Taken to be the writer where nobody is signed in, as on a child's tablet.
    leader: str = "session__led_by"
    names_an_adult: bool = False

    @property
    def table(self) -> str:
        return self.model.__name__.lower()

    @property
    def rows(self) -> QuerySet[Any]:
        return self.model.objects.annotate(in_group=F(self.group))  # type: ignore[no-any-return]


SOURCES: dict[type[Model], MarkedModel] = {
    source.model: source
    for source in (
        MarkedModel(
            Session, ("summary", "activity", "topics", "objective", "guests"), "group", "led_by"
        ),
        MarkedModel(Attendance, ("reason",)),
        MarkedModel(Response, ("wording", "topic", "answer", "jot")),
        MarkedModel(QuickNote, ("text",), leader="author"),
        MarkedModel(Note, ("sections", "frozen", "addendum_draft")),
        MarkedModel(Addendum, ("text",), "note__session__group", "author"),
        MarkedModel(Goal, ("text",), "group", "group__owner"),
        MarkedModel(GoalReview, ("comment", "baseline"), "goal__group", "author"),
        MarkedModel(RatingItem, RatingItem.TEXTS, "group", "group__owner"),
        MarkedModel(ItemAsRated, ItemAsRated.TEXTS, "item__group", "item__group__owner"),
        MarkedModel(Letter, ("text",), "group", "group__owner"),
        MarkedModel(Week, Week.TEXTS, "plan__group", "plan__group__owner"),
        MarkedModel(MissedMeeting, ("reason",), "group", "led_by"),
        MarkedModel(
            Child,
            ("consent_by",),
            "memberships__group",
            "memberships__group__owner",
            names_an_adult=True,
        ),
    )
}


def marked_names(marks: QuerySet[NameMark]) -> dict[int, set[str]]:
    """The words that these marks point at, by group."""
    by_table = defaultdict(list)
    for mark in marks:
        by_table[mark.table].append(mark)
    names = defaultdict(set)
    for source in SOURCES.values():
        its_marks = by_table[source.table]
        rows = source.model.objects.filter(pk__in={mark.row for mark in its_marks})
        texts = {
            (row["pk"], path): text
            for row in rows.values("pk", *source.fields)
            for path, text in _texts(row, source.fields)
        }
        for mark in its_marks:
            if name := texts.get((mark.row, mark.path), "")[mark.start : mark.end]:
                names[mark.group_id].add(name)
    return names


def placeholder_children(names: Iterable[str]) -> list[Child]:
    """Stand-ins for a finder, which takes children."""
    return [Child(student_id=name) if is_an_id(name) else Child(name=name) for name in names]


def mark_in_groups(children: Collection[Child], groups: Iterable[int], *, sift: bool) -> None:
    """Marks these children's names wherever they stand. Sifting may miss an odd accent."""
    if not children or not (groups := set(groups)):
        return
    finder, words = NameFinder(children), words_to_sift_by(children)
    insisted = {
        child.name for child in children if child.pk is None
    }  # From `placeholder_children`.
    for source in SOURCES.values():
        rows = source.rows.filter(in_group__in=groups)
        if sift and len(words) <= MOST_WORDS_TO_SIFT_BY:
            rows = _likely(rows, source, words)
        mark(source, rows, source.fields, finder, insisted)


def mark(
    source: MarkedModel,
    rows: QuerySet[Any],
    fields: Collection[str],
    finder: NameFinder,
    insisted: Collection[str] = (),
) -> None:
    """Neither "we will" nor a parent called Maria is marked, unless that name is `insisted` on."""
    marks = [
        NameMark(
            group_id=row["in_group"],
            table=source.table,
            row=row["pk"],
            path=path,
            start=find.start,
            end=find.start + len(find.name),
        )
        for row in rows.values("pk", "in_group", *fields)
        for path, text in _texts(row, fields)
        for find in finder.find(text)
        if find.name in insisted
        or not (find.is_everyday or (source.names_an_adult and find.may_be_an_adult(text)))
    ]
    NameMark.objects.bulk_create(marks, ignore_conflicts=True)


def marks_on(source: MarkedModel, pk: int, fields: Collection[str]) -> QuerySet[NameMark]:
    within = (Q(path=field) | Q(path__startswith=f"{field}.") for field in fields)
    return NameMark.objects.filter(Q(*within, _connector=Q.OR), table=source.table, row=pk)


def _likely(rows: QuerySet[Any], source: MarkedModel, words: Collection[str]) -> QuerySet[Any]:
    if source.model is not Note:
        return rows.filter(contains_any(source.fields, words))
    # `text` has the sections, and the signed words without the escapes of JSON.
    rows = rows.alias(signed=Cast("frozen", TextField()))
    return rows.filter(contains_any(["text", "signed", "addendum_draft"], words))


def _texts(row: dict[str, Any], fields: Collection[str]) -> Iterator[tuple[str, str]]:
    for field in fields:
        match row[field]:
            case str(text) if text:
                yield field, text
            case dict(sections):
                yield from ((f"{field}.{key}", text) for key, text in sections.items())
            case list(blocks):
                for index, block in enumerate(blocks):
                    for part in _WORDED.get(block["kind"], ()):
                        yield f"{field}.{index}.{part}", block.get(part, "")


# The parts of a signed block that are in somebody's own words, by its kind.
_WORDED = {"detail": ("text",), "text": ("text",), "quote": ("label", "text")}
