"""Where other people's records name a child who is about to be erased."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from sessions.groups.erasure.replacing import Mention, Passage
from sessions.plans.models import Letter, MissedMeeting, RatingItem, Week
from sessions.records.blocks import Kind, thaw
from sessions.records.matching import contains_any
from sessions.records.models import (
    Attendance,
    Concern,
    GoalReview,
    ItemAsRated,
    Note,
    Phrases,
    PrivateNote,
    QuickNote,
    Response,
    Session,
)
from sessions.redaction.finder import Find, NameFinder, find_names, words_to_sift_by
from sessions.roster.directory import Directory
from sessions.roster.models import Child, Goal, Group

SESSION_TEXTS = ("summary", "activity", "topics", "objective")


@dataclass(frozen=True)
class Place:
    kind: str
    rows: QuerySet[Any]
    fields: tuple[str, ...]
    group: str = "session__group"


def unsigned_places() -> list[Place]:
    reviews = GoalReview.objects.select_related("goal")
    responses = Response.objects.only("session", "child", "wording", "answer", "jot")
    return [
        Place("Group name or agreements", Group.objects.all(), ("name", "agreements"), "pk"),
        Place("Session summary", Session.objects.all(), SESSION_TEXTS, "group"),
        Place("Guest", Session.objects.exclude(guests=""), ("guests",), "group"),
        Place("Reason for an absence", Attendance.objects.exclude(reason=""), ("reason",)),
        Place("Letter home", Letter.objects.all(), ("text",), "group"),
        Place("Week of a plan", Week.objects.all(), Week.TEXTS, "plan__group"),
        Place("Reason for a missed meeting", MissedMeeting.objects.all(), ("reason",), "group"),
        Place("Rating item", RatingItem.objects.all(), RatingItem.TEXTS, "group"),
        Place("Rating item, as rated", ItemAsRated.objects.all(), ItemAsRated.TEXTS, "item__group"),
        Place("Progress report", reviews, ("comment", "baseline"), "goal__group"),
        Place("Goal", Goal.objects.all(), ("text",), "group"),
        Place("Response", responses, ("answer", "jot")),
        Place("Your own question", responses.filter(question_id=None), ("wording",)),
        Place("Quick note", QuickNote.objects.all(), ("text",)),
        Place("Concern", Concern.objects.all(), ("words", "action_taken")),
        Place("Unsigned note", Note.objects.filter(signed_at=None), ("text", "sections")),
        Place("Unsigned addendum", Note.objects.exclude(addendum_draft=""), ("addendum_draft",)),
        Place("Private note", PrivateNote.objects.all(), ("text",)),
    ]


def phrases_of_leaders(groups: QuerySet[Group]) -> Place:
    theirs = groups.filter(Q(owner=OuterRef("author")) | Q(co_facilitators=OuterRef("author")))
    rows = Phrases.objects.annotate(led=Subquery(theirs.order_by("pk").values("pk")[:1]))
    return Place("Saved phrases", rows, ("text",), "led")


class MentionFinder:
    """Looks through all the groups of a directory, not only the child's own."""

    def __init__(self, child: Child, directory: Directory) -> None:
        self.child, self.directory = child, directory
        members = directory.everyone()
        self.own_groups = {member.group.pk for member in members if member.child == child}
        self._children = {member.child.pk: member.child for member in members}
        self._labels = [(m.child, m.label) for m in members if m.group.pk in self.own_groups]
        self._finders: dict[int, NameFinder] = {}
        self._words = words_to_sift_by([child])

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
            finds = self._finds("\n".join(texts), note.in_group, subject)
            if not all(find.is_everyday for find in finds):
                yield note, self.directory.label(note.in_group, note.child_id)

    def _candidates(self, place: Place) -> QuerySet[Any]:
        """Every text of the child's own groups is read. Elsewhere, the database sifts first."""
        texts = [name for name in place.fields if name != "sections"]
        likely = Q(**{f"{place.group}__in": self.own_groups}) | contains_any(texts, self._words)
        rows = place.rows.filter(likely, **{f"{place.group}__in": self.directory.groups})
        found: QuerySet[Any] = rows.annotate(in_group=F(place.group))
        return found.order_by("pk")

    def _mention(self, place: Place, row: Any, subject: Child | None) -> Mention | None:
        passages = [
            Passage(field, section, text, finds)
            for field, section, text in _texts(row, place.fields)
            # Children call themselves "I", so a name in their own answer is the namesake's.
            if (finds := self._finds(text, row.in_group, None if field == "answer" else subject))
        ]
        if not passages:
            return None
        whose = self.directory.label(row.in_group, subject.pk) if subject else ""
        return Mention(place.kind, row, self.directory.groups[row.in_group], whose, passages)

    def _finds(self, text: str, group_id: int, subject: Child | None) -> list[Find]:
        """A namesake keeps their name in their own records, and in a group of their own.

        A label decides wherever it stands, by the numbering of the group that the text is in.
        """
        if not text:
            return []
        if group_id not in self._finders:
            members = self.directory.members(group_id)
            self._finders[group_id] = NameFinder(
                peers=[self.child],
                own=[member.child for member in members if member.child != self.child],
                labels=[(member.child, member.label) for member in members],
                far_labels=self._labels,
            )
        return [
            find
            for find in self._finders[group_id].find(text)
            if not find.namesake
            or (group_id in self.own_groups and not (subject and find_names(find.text, [subject])))
        ]


def _texts(row: Any, fields: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """Each with its field, and its section if it has one."""
    if "sections" in fields and row.sections:  # A draft's `text` only repeats them.
        return [("sections", key, text) for key, text in row.sections.items()]
    return [(field, "", getattr(row, field)) for field in fields if field != "sections"]
