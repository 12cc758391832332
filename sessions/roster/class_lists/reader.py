"""Rows of cells to children."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from questions.files.formats import open_table
from questions.files.source import MAX_RECORDS, Block, FileRow, Report, TooLong, UnreadableFile
from sessions.roster import names
from sessions.roster.class_lists.headings import Columns, candidates, guess_columns, names_somebody

WHICH_COLUMN = (
    "It is not clear which column holds the child’s name. "
    "Head it “Name”, or head two columns “First name” and “Last name”."
)
NOBODY = "There are no children in this list."
ROWS_ABOVE_A_HEADER = 30
_NOT_A_STUDENT = re.compile(
    r"teacher|aide|(\w+ ?)?administrator|admin|staff|faculty|counsell?or|principal|proctor"
    r"|parent|guardian|relative|contact",
    re.IGNORECASE,
)
_HAS_LEFT = re.compile(r"tobedeleted|inactive|withdrawn|transferred( out)?", re.IGNORECASE)
_NOTHING = re.compile(r"[-–—?.]*|n/a|#[a-z/0]+[!?]?|null|none|tbd|unknown", re.IGNORECASE)
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"nan|new|pending|missing", re.IGNORECASE)
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_TITLE = re.compile(
    r"^(mrs?|ms|miss|dr)\b|['’]s\b|\b(group|list|caseload|homeroom|graders|club|20\d\d)\b",
    re.IGNORECASE,
)


class Listed(NamedTuple):
    """All that is ever kept of a row, under the names of `Child`'s fields."""

    name: str
    legal_name: str = ""
    student_id: str = ""
    grade: str = ""
    teacher: str = ""


LONGEST = {"name": 60, "legal_name": 120, "student_id": 40, "grade": 20, "teacher": 80}


@dataclass(frozen=True)
class Table:
    block: Block
    headings: list[str]
    rows: list[FileRow]
    columns: Columns


class ClassList:
    def __init__(self, data: bytes, name: str = "") -> None:
        source = open_table(data, name)
        self.report = source.report
        self.tables = [_table(block) for block in source.blocks if block.rows]
        # The one whose columns the adult is shown. Headings say more than a bare list does.
        self.main = max(self.tables, key=lambda t: (names_somebody(t.columns), len(t.columns)))

    def children(self, chosen: Columns | None = None) -> list[Listed]:
        """`chosen` replaces the guess for every sheet that is headed like the main one."""
        tables = [
            replace(table, columns=_with_filters(chosen, table))
            if chosen is not None and table.headings == self.main.headings
            else table
            for table in self.tables
        ]
        if not any(names_somebody(table.columns) for table in tables):
            raise UnreadableFile(WHICH_COLUMN if self.main.rows else NOBODY)
        children = list(_each_once(self._rows(tables), self.report))
        if len(children) > MAX_RECORDS:
            raise TooLong("children")
        if not children:
            raise UnreadableFile(NOBODY)
        return children

    def _rows(self, tables: list[Table]) -> Iterator[tuple[str, Listed]]:
        for table in tables:
            if not names_somebody(table.columns) or (self.main.headings and not table.headings):
                self.report.problem(table.block.name, "This has no column of names. Left out.")
                continue
            titles = [] if table.headings else _titles(table.block.rows)
            for row in table.rows:
                where = table.block.where(row)
                if row.number in titles:
                    self.report.problem(where, "This looks like a title, not a name. Left out.")
                    continue
                cells = {fact: _tidy(row.cell(place)) for fact, place in table.columns.items()}
                if child := _child(cells, where, self.report):
                    yield where, child


def _with_filters(chosen: Columns, table: Table) -> Columns:
    return chosen | {fact: at for fact, at in table.columns.items() if fact in ("role", "status")}


def _table(block: Block) -> Table:
    top = block.rows[:ROWS_ABOVE_A_HEADER]
    header = max(top, key=lambda row: (len(candidates(row.cells)), len(row.filled)))
    known = candidates(header.cells)
    has_name = not known.keys().isdisjoint({"full", "first"})
    if len(header.filled) == 1:  # A title, or the heading of a single column.
        return _bare_list(block, header if has_name else None)
    # One "Student" or "Teacher" may as well be somebody's role.
    if len(known) < 2 and (not has_name or _is_a_record(header, block)):
        return _bare_list(block, None)
    rows = [row for row in block.rows if row.number > header.number and row.filled != header.filled]
    if "full" in known:
        rows = [_rejoined(row, len(header.cells), known["full"][0][1], block) for row in rows]
    return Table(block, header.cells, rows, guess_columns(header, rows))


def _is_a_record(row: FileRow, block: Block) -> bool:
    [(_, place), *_] = next(iter(candidates(row.cells).values()))
    alike = sum(other.cell(place) == row.cell(place) for other in block.rows)
    return alike > len(block.rows) / 2 or any(map(str.isdigit, row.filled))


def _rejoined(row: FileRow, width: int, place: int, block: Block) -> FileRow:
    """Mends a "Last, First" that was written into a CSV file without quote marks."""
    cells = row.cells
    if block.separator != "," or len(cells) != width + 1 or not row.cell(width):
        return row
    if not names.could_be_a_name(cells[place + 1]) or names.is_a_status(cells[place + 1]):
        return row
    whole = ", ".join(cells[place : place + 2])
    return row._replace(cells=[*cells[:place], whole, *cells[place + 2 :]])


def _bare_list(block: Block, header: FileRow | None) -> Table:
    """With no headings to go by, only a name alone on each line is read without asking."""
    rows = [row for row in block.rows if not header or row.number > header.number]
    lines = []
    for row in rows:
        first, *more = [cell for cell in row.filled if names.unmarked(cell)] or [""]
        rest = [cell for cell in more if not names.is_a_suffix(cell)]
        is_last_first = block.is_prose and len(rest) == 1 and not names.is_a_status(rest[0])
        if rest and not is_last_first:
            return Table(block, [], rows, {})
        lines.append(row._replace(cells=[names.unmarked(", ".join([first, *more]))]))
    return Table(block, [], lines, {"full": 0})


def _titles(rows: list[FileRow]) -> list[int]:
    """The numbers of the top one or two lines, if worded as titles or unlike all those below."""
    lines = [", ".join(row.filled) for row in rows]
    is_plain = ["," not in line and names.unmarked(line) == line for line in lines]
    the_rest_differ = len(rows) > 2 and not any(is_plain[2 if len(rows) > 3 else 1 :])
    titles = []
    for row, line, plain in zip(rows[:2], lines, is_plain, strict=False):
        if not plain or not (the_rest_differ or _TITLE.search(line)):
            break
        titles.append(row.number)
    return titles


def _tidy(cell: str) -> str:
    text = names.tidy_name(cell)
    return "" if _NOTHING.fullmatch(text) else text


def _child(cells: dict[str, str], where: str, report: Report) -> Listed | None:
    if _NOT_A_STUDENT.fullmatch(cells.get("role", "")):
        report.note(where, "This is not a student. Left out.")
        return None
    if _HAS_LEFT.fullmatch(cells.get("status", "")):
        report.note(where, "This student is no longer enrolled. Left out.")
        return None
    name, legal_name = _names(cells)
    whole = f"{name} {legal_name}"
    if not name or not names.could_be_a_name(whole) or names.tells_something_private(whole):
        report.problem(where, "This has no name, or more than a name in its place. Left out.")
        return None
    # Excel's ways of keeping an ID's zeros, and of making it a decimal.
    student_id = re.sub(r"""^="|"$|^'|\.00?$""", "", cells.get("student_id", ""))
    if _IN_THOUSANDS.fullmatch(student_id):
        student_id = student_id.replace(",", "")
    if _ROUNDED.fullmatch(student_id) or _PLACEHOLDER.fullmatch(student_id):
        report.problem(where, "This student ID is rounded or is a note, so it is not used.")
        student_id = ""
    grade = re.sub(r"^0+(?=\d)|\.0$", "", cells.get("grade", ""))
    child = Listed(name, legal_name, student_id, grade, cells.get("teacher", ""))
    for fact, value in child._asdict().items():
        if len(value) > LONGEST[fact]:
            what = fact.replace("_", " ").replace(" id", " ID")
            report.problem(where, f"The {what} has over {LONGEST[fact]} characters. Left out.")
            return None
    return child


def _names(cells: dict[str, str]) -> tuple[str, str]:
    """What the other children see, and the legal name."""
    first, last = cells.get("first", ""), cells.get("last", "")
    whole = names.first_name_first(cells.get("full", ""))
    if not first and last and f" {last} " not in f"{whole} ":
        first, whole = whole, ""  # Headed "Name" and "Surname".
    legal_name = whole or " ".join(filter(None, (first, cells.get("middle"), last)))
    surname = last or legal_name.rpartition(" ")[2]
    preferred = names.first_name_first(cells.get("preferred", "")).removesuffix(f" {surname}")
    name = preferred or first or whole.partition(" ")[0]
    is_one_case = name.islower() or (name.isupper() and len(name) > 2)  # "JJ" is meant.
    return name.title() if is_one_case else name, legal_name


def _each_once(rows: Iterator[tuple[str, Listed]], report: Report) -> Iterator[Listed]:
    """An export may have a row for each of a child's classes or contacts."""
    seen: dict[str, Listed] = {}
    for where, child in rows:
        key = names.id_key(child.student_id)
        if not key or seen.setdefault(key, child) is child:
            yield child
        elif seen[key].legal_name.casefold() == child.legal_name.casefold():
            report.note(where, "This child is listed already.")
        else:
            report.problem(where, "Another child has this student ID, so this one is read without.")
            yield child._replace(student_id="")
