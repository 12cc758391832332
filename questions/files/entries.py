"""What lists and tables are both read into: an entry for each line, card or not."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True)
class Options:
    """How the facilitator has overruled the guesses."""

    columns: Mapping[int, Mapping[int, str]] = field(default_factory=dict)  # By block and column.
    depths: Mapping[str, int] = field(default_factory=dict)  # By `depth_key` of the file's word.
    keep: Collection[str] = ()  # The keys of entries that are cards after all.
    every_line: bool = False
    fill_topics: bool = False
    keep_duplicates: bool = False


class Verdict(NamedTuple):
    """Why a line is not a card."""

    reason: str  # Completes “This …”.
    is_guess: bool = True


TOPIC = Verdict("was taken for the topic of the cards below it")


class Entry(NamedTuple):
    key: str  # Its place in the file, which no option changes.
    where: str
    values: dict[str, str]  # Unchecked text, by field.
    verdict: Verdict | None = None


class Outline:
    """The headings that stand over the line that is being read. The nearest is its topic."""

    def __init__(self, topic: str = "") -> None:
        self._headings = [(0, topic)]

    @property
    def topic(self) -> str:
        return next((topic for _, topic in reversed(self._headings) if topic), "")

    def close(self, level: int) -> None:
        while self._headings[-1][0] >= level:
            self._headings.pop()

    def open(self, level: int, topic: str) -> None:
        self.close(level)
        self._headings.append((level, topic))
