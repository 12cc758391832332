"""What every kind of file is turned into before anything is looked for in it: blocks of rows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

MAX_BYTES = 5 * 1024 * 1024
MAX_CHARACTERS = 8_000_000  # A zip can hold far more text than its size, or repeat one cell.
MAX_RECORDS = 5000
# Titles, headings and answer choices take lines too, so a file is refused unread only past these.
MAX_TABLE_ROWS = MAX_RECORDS + 1000
MAX_LIST_LINES = MAX_RECORDS * 4

PASTE_INSTEAD = "Copy what you need out of it and paste that instead."
TOO_MUCH = f"This file has too much in it to read. {PASTE_INSTEAD}"
DAMAGED = (
    "This file is damaged or is not a list. If it opens for you, "
    "save it again as .docx or .xlsx, or copy the text and paste it instead."
)
_REPEATS_SHOWN = 3


class UnreadableFile(Exception):
    """The file cannot be read at all. The message is one line that says what to do instead."""


class TooLong(UnreadableFile):
    def __init__(self, things: str = "rows") -> None:
        advice = "Split them up and import each part."
        super().__init__(f"There are more than {MAX_RECORDS:,} {things} here. {advice}")


class TooWide(UnreadableFile):
    def __init__(self, most: int) -> None:
        super().__init__(f"This has more than {most} columns. Delete those that you do not need.")


class Remark(NamedTuple):
    where: str
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


@dataclass
class Report:
    """Problems need a look. Notes account for everything else that was not imported."""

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


def summarized(remarks: list[Remark]) -> list[Remark]:
    """A remark that many lines share, whatever it quotes from them, is made once."""
    kinds: dict[str, list[Remark]] = {}
    for remark in remarks:
        kinds.setdefault(re.sub(r"“.*”|[\d,]+", "", remark.message), []).append(remark)
    summary = []
    for alike in kinds.values():
        first, *others = dict.fromkeys(remark.where for remark in alike)
        if len(others) < _REPEATS_SHOWN:
            summary += alike
        else:
            places = "; ".join(others[:10]) + ("…" if others[10:] else ".")
            message = f"{alike[0].message} The same goes for {len(others):,} more: {places}"
            summary.append(Remark(first, message))
    return summary


Style = Literal["", "heading", "bold", "italic", "number", "bullet", "letter", "cell"]
ITEMS = ("number", "bullet", "letter")


class FileRow(NamedTuple):
    number: int
    cells: list[str]
    style: Style = ""  # As marked in Word or Markdown.
    indent: int = 0  # Or a heading's level.
    aside: str = ""  # What it is, where the file marks it as no part of the list: "a link".
    hidden: bool = False  # Hidden or filtered out in Excel.

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, map(str.strip, self.cells)))


@dataclass
class Block:
    """A list, a sheet or a table. Blank rows are left out."""

    rows: list[FileRow]
    unit: str = "line"
    name: str = ""
    sheet: str = ""  # Its name, in a workbook that has several.
    separator: str = ""  # Of a CSV or TSV file.
    is_prose: bool = False  # Its separator is only ever punctuation, as in “Lopez, Maya”.

    def where(self, row: FileRow) -> str:
        place = f"{self.unit} {row.number}"
        return f"{self.name}, {place}" if self.name else place.capitalize()


@dataclass
class ParsedFile:
    blocks: list[Block]
    report: Report = field(default_factory=Report)


def as_blocks(document: Iterable[FileRow | Block]) -> list[Block]:
    """Its tables, and a list for each run of lines between them."""
    blocks = [Block([])]
    for part in document:
        if isinstance(part, Block):
            blocks += [part, Block([])]
        elif part.filled:
            blocks[-1].rows.append(part)
        if len(blocks[-1].rows) > MAX_LIST_LINES:
            raise TooLong
    return [block for block in blocks if block.rows]
