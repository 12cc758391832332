"""From a file's blocks to tables: its rows, gathered under the headings that they stand below."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from questions.files.source import ITEMS, MAX_TABLE_ROWS, Block, FileRow, TooLong, UnreadableFile
from sessions.roster import names
from sessions.roster.class_lists.headings import Claims, candidates

ROWS_ABOVE_A_HEADER = 30
MOST_TABLES = 20
TOO_MANY_TABLES = (
    f"This has more than {MOST_TABLES} tables with different headings. "
    "Copy the one that you need, and paste it instead."
)
LONGEST_LINE = 1000
LONGEST_CELL = 200  # Longer than any fact that is kept.
_NOTHING = re.compile(r"[-–—?.]*|NaN|(?i:#?n/a|#[a-z/0]+[!?]|null|none|tbd|unknown)")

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

    @cached_property
    def sample(self) -> list[Row]:
        """Up to 60 rows, from all through it."""
        return self.rows[:: len(self.rows) // 60 + 1]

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
    has_a_grid = any(block.unit == "row" for block in blocks)
    for block in blocks:
        for headings, row in _headed_rows(block):
            table = tables.setdefault(headings, Table(headings))
            if len(tables) > MOST_TABLES:
                raise UnreadableFile(TOO_MANY_TABLES)
            if has_a_grid and block.unit == "line" and not (row.is_item or row.aside):
                row = row._replace(aside="outside the table")
            table.rows.append(_rejoined(row, table) if block.separator == "," else row)
    return list(tables.values())


def _headed_rows(block: Block) -> Iterator[tuple[Headings, Row]]:
    is_typed = block.unit == "line" and not block.separator
    rows = _split_at_tabs(block.rows) if is_typed else block.rows
    header = _header(rows) if rows else None
    if header is None or len(header.filled) == 1:
        yield from _unheaded_rows(block, rows, header)
        return
    headings, has_begun = _headings(header), False
    words = set(headings) - {""}
    for row in rows:
        if row is header or _is_another_header(row, words):
            headings, has_begun = _headings(row), True
        elif has_begun:
            yield headings, _row(block, row)
        elif len(row.filled) >= len(words):  # Fuller than a title, as when the header was sorted.
            yield headings, _row(block, row)._replace(aside="above the headings")


def _row(block: Block, row: FileRow) -> Row:
    aside = row.aside or ("a heading" if row.style == "heading" else "")
    aside = "hidden or filtered out in Excel" if row.hidden else aside
    return Row(block.where(row), row.cells, block.sheet, aside, row.style in ITEMS)


def _split_at_tabs(rows: list[FileRow]) -> list[FileRow]:
    """In Word, tabs set lines out in columns. People type several where one does not reach."""
    lines = [row.cells[0][:LONGEST_LINE] for row in rows]
    is_even = len({line.count("\t") for line in lines} - {0}) <= 1
    tabs = re.compile("\t" if is_even else "\t+")
    cells = [tabs.split(line) for line in lines]
    usual = max(Counter(map(len, cells)).items(), key=lambda pair: pair[::-1], default=(0, 0))[0]
    return [
        row._replace(
            cells=own,
            aside=row.aside if len(own) in (1, usual) else "out of line with the other rows",
        )
        for row, own in zip(rows, cells, strict=True)
    ]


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
    filled = set(row.filled)
    return len(filled & words) >= max(2, len(filled) / 2)


def _rejoined(row: Row, table: Table) -> Row:
    """Mend a "Last, First" that was written into a CSV file without quote marks."""
    cells, width = row.cells, len(table.headings)
    if len(cells) != width + 1 or not row.raw(width) or not table.places("full"):
        return row
    place = table.places("full")[0]
    if not names.could_be_a_name(first := row.raw(place + 1)) or names.is_a_status(first):
        return row
    return row._replace(cells=[*cells[:place], f"{cells[place]}, {first}", *cells[place + 2 :]])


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
