"""Gives every passage a key to hold it back by, and says which are withheld by default."""

from dataclasses import replace

from django.utils.text import slugify

from safeforms.autosave import fingerprint
from sessions.paperwork.child_session import summary_key
from sessions.plans.reasons import is_offered
from sessions.records.blocks import Block, Kind
from sessions.records.models import Note

# Why something is withheld by default, by the first word of its key.
WHY = {
    "error": "This note was entered in error, and may be about another child.",
    "reason": "A reason in your own words may say more than a parent should read.",
    "retold": "The session has a concern, and the summary may tell of it.",
}


def for_a_copy(blocks: list[Block], session_id: int, flagged: set[str]) -> list[Block]:
    """Return one session's blocks without those that a concern came from, each with its keys.

    A fact is known by its label and session, so holding it also holds an addendum that repeats it.
    """
    going = []
    for block in blocks:
        if block.kind == Kind.DETAIL and not block.source:
            block = replace(block, source=f"fact-{slugify(block.label)}-{session_id}")
        if block.kind == Kind.DETAIL and block.label == "Reason":
            block = as_a_reason(block)
        if block.source not in flagged:
            going.append(block)
        elif block.source == summary_key(session_id):
            going.append(_withheld(block, f"retold-{session_id}"))
    return going


def as_a_reason(block: Block) -> Block:
    return block if is_offered(block.text) else _withheld(block, f"reason-{block.source}")


def as_entered_in_error(note: Note, blocks: list[Block]) -> list[Block]:
    """Return the note's blocks under a warning, to be withheld or put back together."""
    key = f"error-{note.pk}"
    warning = Block(Kind.STATUS, text="The note below was entered in error.", source=key)
    return [replace(block, withheld_as=key) for block in [warning, *blocks]]


def _withheld(block: Block, key: str) -> Block:
    """Withhold the block. Putting it back releases these words, and not ones typed later."""
    return replace(block, withheld_as=block.withheld_as or f"{key}-{fingerprint(block.text)}")
