"""From a file's blocks to tables: its rows, gathered under the headings that they stand below."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from questions.files.source import (
    MAX_EXPORT_COLUMNS,
    MAX_TABLE_ROWS,
    Block,
    FileRow,
    TooLong,
    UnreadableFile,
)
from sessions.roster import names
from sessions.roster.class_lists.headings import Claims, candidates

ROWS_ABOVE_A_HEADER = 30
MOST_TABLES = 20
LONGEST_CELL = 200  # Longer than any fact that is kept.
_NOTHING = re.compile(r"[-–—?.]*|n/a|#(n/a|div/0!|[a-z]+[!?])|null|none|tbd|unknown", re.IGNORECASE)

Headings = tuple[str, ...]
# What a list that has only names is read as, if nothing stands above them.
NAMES_ALONE = ("Name",)


class Row(NamedTuple):
    where: str
    cells: list[str]
    sheet: str = ""
    aside: str = ""  # What it is, where the file sets it apart from the list: "a heading".
    is_item: bool = False  # It has a number or a bullet.

    def raw(self, place: int) -> str:
        return self.cells[place][:LONGEST_CELL].strip() if place < len(self.cells) else ""

    def cell(self, place: int) -> str:
        text = names.tidy_name(self.raw(place))
        return "" if _NOTHING.fullmatch(text) else text


@dataclass
class Table:
    """All the rows that are headed alike, from every sheet and page."""

    headings: Headings
    rows: list[Row] = field(default_factory=list)

    @cached_property
    def claims(self) -> Claims:
        return candidates(self.headings)

    def places(self, fact: str) -> list[int]:
        return [place for _, place in self.claims.get(fact, ())]

    def column(self, place: int) -> list[str]:
        return [row.cell(place) for row in self.rows]

    def title(self, place: int) -> str:
        heading = self.headings[place][:40] if place < len(self.headings) else ""
        return heading or f"Column {place + 1}"


def tables_in(blocks: list[Block]) -> list[Table]:
    if sum(len(block.rows) for block in blocks) > MAX_TABLE_ROWS:
        raise TooLong("children")
    tables: dict[Headings, Table] = {}
    for block in blocks:
        for headings, row in _headed_rows(block):
            tables.setdefault(headings, Table(headings)).rows.append(row)
    if len(tables) > MOST_TABLES:
        raise UnreadableFile(
            f"This has more than {MOST_TABLES} tables with different headings. "
            "Copy the one that you need, and paste it instead."
        )
    return list(tables.values())


def _headed_rows(block: Block) -> Iterator[tuple[Headings, Row]]:
    rows = [_split_at_tabs(row) for row in block.rows] if block.unit == "line" else block.rows
    header = _header(rows) if rows else None
    if header is None or len(header.filled) == 1:
        yield from _unheaded_rows(block, rows, header)
        return
    words, headings = set(_headings(header)) - {""}, _headings(header)
    whole_name, has_begun = _whole_name(headings), False
    for row in rows:
        if row is header or _is_another_header(row, words):
            headings, has_begun = _headings(row), True
            whole_name = _whole_name(headings)
        elif has_begun:
            cells = _rejoined(row, len(headings), whole_name) if block.separator == "," else None
            yield headings, _row(block, row, cells)
        elif len(row.filled) >= len(words):  # Fuller than a title, as when the header was sorted.
            yield headings, _row(block, row)._replace(aside="above the headings")


def _row(block: Block, row: FileRow, cells: list[str] | None = None) -> Row:
    aside = row.aside or ("a heading" if row.style == "heading" else "")
    return Row(block.where(row), cells or row.cells, block.sheet, aside, row.style == "item")


def _split_at_tabs(row: FileRow) -> FileRow:
    """In Word, tabs set a paragraph out in columns."""
    if len(row.cells) > 1:
        return row
    return row._replace(cells=re.split(r"\t+", row.cell(0), maxsplit=MAX_EXPORT_COLUMNS))


def _headings(row: FileRow) -> Headings:
    cells = [names.tidy_name(cell[:LONGEST_CELL]) for cell in row.cells]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def _header(rows: list[FileRow]) -> FileRow | None:
    """Return the row near the top that names the most facts."""
    top = rows[:ROWS_ABOVE_A_HEADER]
    header = max(top, key=lambda row: (len(candidates(row.cells)), len(row.filled)))
    known = candidates(header.cells)
    if len(known) > 1 and len(header.filled) > 1:
        return header
    if not (claims := known.get("full") or known.get("first")):
        return None
    # One "Student" may as well be somebody's role, or a title over a table with no headings.
    place = claims[0][1]
    alike = sum(row.cell(place) == header.cell(place) for row in rows)
    is_a_record = alike > max(1, len(rows) / 2) or any(map(str.isdigit, header.filled))
    return None if is_a_record else header


def _is_another_header(row: FileRow, words: set[str]) -> bool:
    """A report repeats its headings on each page, and a sheet can hold one table under another."""
    filled = row.filled
    shared = sum(cell in words for cell in filled)
    return shared > 1 and shared * 2 >= len(filled)


def _whole_name(headings: Headings) -> int | None:
    return next((place for _, place in candidates(headings).get("full", ())), None)


def _rejoined(row: FileRow, width: int, place: int | None) -> list[str] | None:
    """Mend a "Last, First" that was written into a CSV file without quote marks."""
    if place is None or len(row.cells) != width + 1 or not row.cell(width):
        return None
    first = row.cell(place + 1)[:LONGEST_CELL]
    if not names.could_be_a_name(first) or names.is_a_status(first):
        return None
    return [*row.cells[:place], ", ".join(row.cells[place : place + 2]), *row.cells[place + 2 :]]


def _unheaded_rows(
    block: Block, rows: list[FileRow], header: FileRow | None
) -> Iterator[tuple[Headings, Row]]:
    """With no headings to go by, only a list of one name a line is read without asking."""
    heading = header.filled if header else None
    body = [row for row in rows if row.filled != heading]
    lines = [_line(row, block.is_prose) for row in body]
    if sum("|" in line for line in lines) * 2 >= len(lines):
        yield from (((), _row(block, row)) for row in body)
        return
    headings = _headings(FileRow(0, heading)) if heading else NAMES_ALONE
    start = header.number if header else _start_of_list(body)
    for row, line in zip(body, lines, strict=True):
        name, found = names.unmarked(line), _row(block, row)
        aside = found.aside or ("above the list" if row.number < start else "")
        is_item = found.is_item or name != line or not names.unmarked(row.filled[0][:LONGEST_CELL])
        yield headings, found._replace(cells=[name], aside=aside, is_item=is_item)


def _line(row: FileRow, is_prose: bool) -> str:
    """Return a row's words, with a bar before any cell that is no part of one name."""
    cells = (cell[:LONGEST_CELL] for cell in row.filled)
    first, *more = [cell for cell in cells if names.unmarked(cell)] or [""]
    rest = [cell for cell in more if not names.is_a_suffix(cell)]
    is_last_first = is_prose and len(rest) == 1 and not names.is_a_status(rest[0])
    return (" | " if rest and not is_last_first else ", ").join([first, *more])[:LONGEST_CELL]


def _start_of_list(rows: list[FileRow]) -> int:
    """Return the first line's number. A line or two that the only gap sets apart are a title."""
    gaps = [n for n in range(1, len(rows)) if rows[n].number > rows[n - 1].number + 1]
    return rows[gaps[0]].number if gaps in ([1], [2]) and len(rows) > 2 * gaps[0] else 0
