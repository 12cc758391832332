"""The pieces that notes and exports are made of. A signed note stores its own as JSON."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from sessions.records.drawings import Stroke
from sessions.records.models import Session

# Follows the wording of a card that had an uploaded picture.
WITH_A_PICTURE = " [with a picture]"


class Kind(StrEnum):
    FACT = "fact"  # In our own words, so never searched for names: "May 5" is a date.
    DETAIL = "detail"  # A fact in somebody's words, such as a topic or a goal.
    TEXT = "text"
    QUOTE = "quote"  # Its label is the question.
    STATUS = "status"  # A signature, or a warning that there is none.


@dataclass(frozen=True)
class Block:
    kind: str
    label: str = ""
    text: str = ""
    aside: str = ""
    drawing: list[Stroke] = field(default_factory=list)
    # What it was taken from, such as "jot-12": the key by which it is ticked or held back.
    source: str = ""
    # Copies leave it out until somebody puts back this key. It is set on a copy, and never stored.
    withheld_as: str = ""
    # An adult wrote it about this child.
    about_child: bool = False
    # It is there to name a grown-up, who may share a name with a child.
    names_an_adult: bool = False
    # The grown-ups who joined its session, whose names are not children's.
    guests: list[str] = field(default_factory=list)
    # The keys of name finds that were let stand when it was signed.
    settled: list[str] = field(default_factory=list)

    @property
    def is_fact(self) -> bool:
        return self.kind in (Kind.FACT, Kind.DETAIL)

    @property
    def fact(self) -> str:
        return f"{self.text} ({self.aside})" if self.aside else self.text


def with_guests(blocks: list[Block], session: Session) -> list[Block]:
    guests = session.guest_names
    return [replace(block, guests=guests) for block in blocks] if guests else blocks


def freeze(blocks: Iterable[Block]) -> list[dict[str, Any]]:
    return [{name: value for name, value in vars(block).items() if value} for block in blocks]


def thaw(frozen: list[dict[str, Any]] | None) -> list[Block]:
    return [Block(**block) for block in frozen or []]


def searchable(blocks: Iterable[Block]) -> str:
    worded = (block for block in blocks if block.kind in (Kind.TEXT, Kind.QUOTE))
    return "\n".join(block.text for block in worded if block.text)


def asking_once(blocks: list[Block]) -> list[Block]:
    """Drop a quote's question where it repeats the one before, as for a jot on an answer."""
    return [
        replace(block, label="")
        if block.kind == before.kind == Kind.QUOTE and block.label == before.label
        else block
        for before, block in zip([Block(Kind.TEXT), *blocks], blocks, strict=False)
    ]
