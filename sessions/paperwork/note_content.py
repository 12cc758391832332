"""What a note says, as blocks."""

from dataclasses import replace

from sessions.paperwork.child_session import ChildSessionRecord
from sessions.paperwork.facts import facts
from sessions.paperwork.note_formats import SECTIONS
from sessions.records.blocks import Block, Kind, thaw, with_guests
from sessions.records.models import Note


def written(note: Note) -> list[Block]:
    return [
        Block(
            Kind.TEXT,
            section.label,
            text.strip(),
            source=f"note-{note.pk}-{section.key}",
            about_child=True,
        )
        for section in SECTIONS
        if (text := note.sections.get(section.key))
    ]


def drafted(note: Note, record: ChildSessionRecord) -> list[Block]:
    """Return a draft's blocks, with names still in. What is in a concern is left out."""
    chosen, tick = set(note.ticked) - record.flagged, record.summary_tick
    blocks = [
        *facts(record),
        *(replace(block, source=tick) for block in record.summary() if tick in chosen),
        *written(note),
        *(block for block in record.quotes() if block.source in chosen),
    ]
    return with_guests(blocks, record.session)


def signed(note: Note) -> list[Block]:
    addenda = [block for addendum in note.addenda.all() for block in thaw(addendum.frozen)]
    return [*thaw(note.frozen), *addenda]


def own_words(note: Note) -> list[Block]:
    """Return what the facilitator wrote for this note alone, signed or not."""
    if not note.signed_at:
        return written(note)
    return [block for block in signed(note) if block.kind == Kind.TEXT and block.about_child]


def next_addendum(note: Note, label: str = "Addendum") -> Block:
    # Corrections are not counted, or one would renumber a draft that is held back.
    number = 1 + sum(block.source.startswith("addendum-") for block in signed(note))
    source = f"addendum-{note.pk}-{number}"
    text, guests = note.addendum_draft.strip(), note.session.guest_names
    return Block(Kind.TEXT, label, text, source=source, about_child=True, guests=guests)
