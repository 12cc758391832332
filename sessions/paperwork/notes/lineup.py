"""The children of a session in order, with how far each one's note has come."""

from dataclasses import dataclass

from sessions.paperwork import note_content
from sessions.records.blocks import Block
from sessions.records.models import Attendance, Note, Session
from sessions.roster.labels import group_labels


@dataclass(frozen=True)
class Place:
    attendance: Attendance
    label: str
    note: Note | None
    needs_note: bool

    @property
    def child_id(self) -> int:
        return self.attendance.child_id

    @property
    def is_signed(self) -> bool:
        return bool(self.note and self.note.signed_at)

    @property
    def is_owed(self) -> bool:
        return self.needs_note and not self.is_signed

    @property
    def own_words(self) -> list[Block]:
        return note_content.own_words(self.note) if self.note else []

    @property
    def state(self) -> str:
        if self.note and self.is_signed:
            return "Signed, addendum not yet" if self.note.addendum_draft else "Signed"
        if self.note and self.note.sections:
            return "Draft"
        return "Not started" if self.needs_note else "No note needed"


def lineup(session: Session) -> list[Place]:
    labels = group_labels(session.group)
    standing = Note.objects.standing().filter(session=session).prefetch_related("addenda")
    notes = {note.child_id: note for note in standing}
    return [
        Place(
            entry,
            labels.get(entry.child_id, entry.child.name),
            notes.get(entry.child_id),
            needs_note=entry.came and not session.is_class,
        )
        for entry in session.attendance.select_related("child").order_by("pk")
    ]


def next_owed(places: list[Place], after_child: int | None = None) -> Place | None:
    """Return the next child whose note is owed, wrapping around to any that were skipped."""
    index = next((n for n, place in enumerate(places) if place.child_id == after_child), -1)
    others = places[index + 1 :] + places[: max(index, 0)]
    return next((place for place in others if place.is_owed), None)
