"""Takes other children's names, and what is held back, out of a document."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from sessions.paperwork.copies.document import Document, Part
from sessions.paperwork.copies.gather.holding import WHY
from sessions.records.blocks import Block, asking_once
from sessions.redaction.blocks import cleaned
from sessions.redaction.copies import CopyCheck


class Held(NamedTuple):
    """What one key holds back, for the preview to offer again."""

    key: str
    heading: str
    blocks: list[Block]

    @property
    def why(self) -> str:
        """Return why it is withheld by default, or "" if somebody held it back."""
        return WHY[self.key.split("-")[0]] if self.key == self.blocks[0].withheld_as else ""


def take_out(whole: Document, check: CopyCheck) -> Document:
    """Return the document without held-back blocks, and with "a peer" for other children.

    This also marks the names that were replaced, so that the next reader's copy drops them too.
    The document must not leave while `check.undecided` holds anything.
    """
    parts = []
    for part in whole.parts:
        going = [cleaned(block, check) for block in part.blocks if not check.held_as(block)]
        if going or not part.blocks:
            parts.append(Part(part.heading, asking_once(going)))
    check.remember()
    return replace(whole, parts=parts)


def held_back(whole: Document, check: CopyCheck) -> list[Held]:
    """Return what each key holds back, from the first part in which it stands."""
    held: dict[str, Held] = {}
    for part in whole.parts:
        by_key = defaultdict(list)
        for block in part.blocks:
            if key := check.held_as(block):
                by_key[key].append(block)
        for key, blocks in by_key.items():
            held.setdefault(key, Held(key, part.heading, blocks))
    return list(held.values())
