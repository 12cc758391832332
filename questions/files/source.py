"""What every kind of file is turned into before its cards are looked for: blocks of rows."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from questions.cards import MAX_CARDS
from questions.files.wording import reads_like_label

MAX_BYTES = 5 * 1024 * 1024
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_COLUMNS = 52
# Titles, headings and answer choices take lines too, so a file is refused unread only past these.
MAX_TABLE_ROWS = MAX_CARDS + 1000
MAX_LIST_LINES = MAX_CARDS * 4

TOO_BIG = "This file is larger than 5 MB. Copy the questions out of it and paste them instead."
TOO_MANY = f"There are more than {MAX_CARDS:,} cards here. Split them up and import each part."
TOO_WIDE = f"This has more than {MAX_COLUMNS} columns. Put each question on a row of its own."
EMPTY = "There is no text in this. Type or paste your questions, one on each line."
DAMAGED = (
    "This file is damaged or is not a list of questions. If it opens for you, "
    "save it again as .docx or .xlsx, or copy the questions and paste them instead."
)


class UnreadableFile(Exception):
    """The file cannot be read at all. The message is one line that says what to do instead."""


class Remark(NamedTuple):
    where: str
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


@dataclass
class Report:
    """Problems need a look. Notes account for everything else that did not become a card."""

    problems: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)

    def problem(self, where: str, message: str) -> None:
        self.problems.append(Remark(where, message))

    def note(self, where: str, message: str) -> None:
        self.notes.append(Remark(where, message))

    def sort(self) -> None:
        """By line, with "line 9" before "line 10"."""
        for remarks in (self.problems, self.notes):
            remarks.sort(key=lambda remark: re.sub(r"\d+", lambda n: n[0].zfill(8), remark.where))


Style = Literal["", "title", "heading", "item"]


class Row(NamedTuple):
    number: int
    cells: list[str]
    style: Style = ""  # As marked in a Word file.
    indent: int = 0

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def label(self) -> str:
        """A few words that are all there is in the row, as in a section's heading."""
        first, *others = self.filled
        return first.rstrip(":") if set(others) <= {first} and reads_like_label(first) else ""


@dataclass
class Block:
    """A list, a sheet or a table. Blank rows are left out."""

    rows: list[Row]
    unit: str = "line"
    name: str = ""
    topic: str = ""  # From the heading above it, or the sheet's name.
    may_be_cut_outs: bool = False
    separator: str = ""  # Of a CSV or TSV file.

    def where(self, row: Row) -> str:
        place = f"{self.unit} {row.number}"
        return f"{self.name}, {place}" if self.name else place.capitalize()


@dataclass
class Source:
    blocks: list[Block]
    report: Report = field(default_factory=Report)


class Entry(NamedTuple):
    """A card as the file has it: unchecked text, by field."""

    where: str
    values: dict[str, str]
