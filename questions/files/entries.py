"""What lists and tables are both read into: an entry for each line, card or not."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from questions.cards import Card
from questions.files import wording
from questions.files.source import ITEMS

CARD, TOPIC, NEITHER = ROLES = ("card", "topic", "neither")


@dataclass(frozen=True)
class Options:
    """How the facilitator has overruled the guesses."""

    columns: Mapping[int, Mapping[int, str]] = field(default_factory=dict)  # By block and column.
    depths: Mapping[str, int] = field(default_factory=dict)  # By `depth_key` of the file's word.
    roles: Mapping[str, str] = field(default_factory=dict)  # By an entry's key.
    every_line: bool = False
    join_lines: bool = False
    fill_topics: bool = False
    keep_duplicates: bool = False


class Verdict(NamedTuple):
    """Why a line starts unchecked."""

    reason: str  # Completes “This …”.
    is_guess: bool = True
    role: str = NEITHER


@dataclass(eq=False)
class Entry:
    key: str  # Its place in the file, which no option changes.
    where: str
    values: dict[str, str]  # Raw text, by field.
    # How it is set out. In a list: one of `ITEMS`, "heading", "bold", "italic" or "plain".
    # In a table: "export", "column" if a header says that these are questions, "cell" or "stray".
    shape: str
    indent: int = 0  # Or a heading's level.
    after_gap: bool = False
    verdict: Verdict | None = None
    doubt: str = ""  # Why it needs a look although it starts checked. Completes “This …”.
    role: str = CARD
    card: Card | None = None  # What it gives if it is checked.

    @property
    def text(self) -> str:
        return self.values["text"]

    @cached_property
    def asks(self) -> bool:
        return wording.asks(self.text)

    def is_under(self, other: "Entry") -> bool:
        is_lettered = self.shape == "letter" != other.shape
        return self.shape in ITEMS and (self.indent > other.indent + 1 or is_lettered)
