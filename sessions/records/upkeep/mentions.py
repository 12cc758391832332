"""Where other people's records name a child who is about to be erased."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q, QuerySet

from sessions.records.models import Concern, Note, PrivateNote, QuickNote, Response, Session
from sessions.records.names import Find, NameFinder, find_names, replace
from sessions.records.names.words import words_in
from sessions.records.notes.blocks import Kind, thaw
from sessions.records.reports.matching import contains_any
from sessions.roster.directory import Directory
from sessions.roster.models import Child, Goal, Group

_AROUND_A_FIND = 50


@dataclass(frozen=True)
class Place:
    kind: str
    rows: QuerySet[Any]
    fields: tuple[str, ...]
    group: str = "session__group"


@dataclass(frozen=True)
class Mention:
    kind: str
    row: Any
    group: Group
    whose: str
    excerpts: list[tuple[str, str, str]]  # Each name, between what stands before and after it.
    cleaned: dict[str, Any]

    @property
    def key(self) -> str:
        return f"{self.kind} {self.row.pk}"

    def replace_name(self) -> None:
        # With `save`, so that a running session's screens hear of it.
        for name, value in self.cleaned.items():
            setattr(self.row, name, value)
        self.row.save(update_fields=self.cleaned)


def unsigned_places() -> list[Place]:
    return [
        Place("Group name or agreements", Group.objects.all(), ("name", "agreements"), "pk"),
        Place("Session summary", Session.objects.all(), ("summary", "activity", "topics"), "group"),
        Place("Goal", Goal.objects.all(), ("text",), "group"),
        Place("Response", Response.objects.all(), ("answer", "jot")),
        Place("Your own question", Response.objects.filter(question_id=None), ("wording",)),
        Place("Quick note", QuickNote.objects.all(), ("text",)),
        Place("Concern", Concern.objects.all(), ("words", "action_taken")),
        Place("Unsigned note", Note.objects.filter(signed_at=None), ("text", "sections")),
        Place("Unsigned addendum", Note.objects.exclude(addendum_draft=""), ("addendum_draft",)),
        Place("Private note", PrivateNote.objects.all(), ("text",)),
    ]


class MentionFinder:
    """Looks through all the groups of a directory, not only the child's own."""

    def __init__(self, child: Child, directory: Directory) -> None:
        self.child, self.directory = child, directory
        members = directory.everyone()
        self.own_groups = {member.group.pk for member in members if member.child == child}
        self._children = {member.child.pk: member.child for member in members}
        self._finders: dict[int, NameFinder] = {}
        names = f"{child.name} {child.nicknames}"
        self._words = {names[word.start : word.end] for word in words_in(names)}

    def mentions(self, place: Place) -> Iterator[Mention]:
        for row in self._candidates(place):
            subject = self._children.get(getattr(row, "child_id", 0))
            if subject != self.child and (mention := self._mention(place, row, subject)):
                yield mention

    def signed_notes(self) -> Iterator[tuple[Note, str]]:
        """Other children's signed notes that name the child, each with whose it is."""
        notes = Note.objects.exclude(signed_at=None).exclude(child=self.child)
        for note in self._candidates(Place("Signed note", notes, ("text",))):
            subject = self._children.get(note.child_id)
            # `text` leaves out the activity, topics, goals and questions that were signed.
            blocks = (each for each in thaw(note.frozen) if each.kind in (Kind.DETAIL, Kind.QUOTE))
            texts = [note.text, *(f"{block.label}\n{block.text}" for block in blocks)]
            if self._finds("\n".join(texts), note.in_group, subject):
                yield note, self.directory.label(note.in_group, note.child_id)

    def _candidates(self, place: Place) -> QuerySet[Any]:
        """Every text of the child's own groups is read. Elsewhere, the database sifts first."""
        texts = [name for name in place.fields if name != "sections"]
        # An initial, as in "Sam T.", would let nearly everything through.
        words = [word for word in self._words if len(word) > 1 or not word.isascii()]
        likely = Q(**{f"{place.group}__in": self.own_groups}) | contains_any(texts, words)
        rows = place.rows.filter(likely, **{f"{place.group}__in": self.directory.groups})
        found: QuerySet[Any] = rows.annotate(in_group=F(place.group))
        return found.order_by("pk")

    def _mention(self, place: Place, row: Any, subject: Child | None) -> Mention | None:
        excerpts, cleaned = [], {}
        for name in place.fields:
            value = getattr(row, name)
            if isinstance(value, dict):  # A draft's sections, which its `text` repeats.
                new: Any = {
                    key: replace(text, self._finds(text, row.in_group, subject))
                    for key, text in value.items()
                }
            elif finds := self._finds(value, row.in_group, subject):
                excerpts += [_excerpt(value, find) for find in finds]
                new = replace(value, finds)[: row._meta.get_field(name).max_length]
            else:
                continue
            if new != value:
                cleaned[name] = new
        if not cleaned:
            return None
        whose = self.directory.label(row.in_group, subject.pk) if subject else ""
        group = self.directory.groups[row.in_group]
        return Mention(place.kind, row, group, whose, excerpts, cleaned)

    def _finds(self, text: str, group_id: int, subject: Child | None) -> list[Find]:
        """A namesake keeps their name in their own records, and in a group of their own."""
        if not text:
            return []
        if group_id not in self._finders:
            members = (member.child for member in self.directory.members(group_id))
            others = [child for child in members if child != self.child]
            self._finders[group_id] = NameFinder(peers=[self.child], own=others)
        return [
            find
            for find in self._finders[group_id].find(text)
            if not find.namesake
            or (group_id in self.own_groups and not (subject and find_names(find.text, [subject])))
        ]


def _excerpt(text: str, find: Find) -> tuple[str, str, str]:
    start, end = max(0, find.start - _AROUND_A_FIND), find.end + _AROUND_A_FIND
    before, after = text[start : find.start], text[find.end : end]
    return (
        "…" + before.split(" ", 1)[-1] if start else before,
        find.text,
        after.rsplit(" ", 1)[0] + "…" if end < len(text) else after,
    )
