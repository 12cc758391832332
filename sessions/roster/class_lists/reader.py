"""A file's tables to children, and to the rows that are left out unless the adult checks them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from questions.files.formats import open_table
from questions.files.source import MAX_RECORDS, Remark, Report, TooLong, UnreadableFile
from sessions.roster import names
from sessions.roster.class_lists.columns import (
    FACTS,
    Columns,
    Guess,
    bare_id,
    guess_columns,
    names_somebody,
)
from sessions.roster.class_lists.doubts import Doubts
from sessions.roster.class_lists.tables import NAMES_ALONE, Table, tables_in

NOBODY = "There are no children in this list."
NOBODY_FOR_SURE = "No row here is clearly a current student’s."
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_LAST_NAME_FIRST = re.compile(r"(last|surname|apellido).*(first|forename|nombre)|\blfm?\b", re.I)


class WhichColumn(UnreadableFile):
    def __init__(self, table: Table, guess: Guess) -> None:
        cause = guess.passed_over.get("full") or guess.passed_over.get("first")
        advice = "Head it “Name”, or head two columns “First name” and “Last name”."
        if cause:
            advice = f"{cause}. Put all the children in one."
        elif not table.headings:
            advice = f"There are several, with no headings that are known. {advice}"
        super().__init__(f"It is not clear which column holds the child’s name. {advice}")


class Listed(NamedTuple):
    """All that is ever kept of a row, under the names of `Child`'s fields."""

    name: str
    legal_name: str = ""
    student_id: str = ""
    grade: str = ""
    teacher: str = ""


LONGEST = {"name": 60, "legal_name": 120, "student_id": 40, "grade": 20, "teacher": 80}


@dataclass
class Entry:
    where: str
    child: Listed
    left_out: str = ""  # Why.


class ClassList:
    def __init__(self, data: bytes, name: str = "") -> None:
        source = open_table(data, name)
        self.report = source.report
        guessed = [(table, guess_columns(table)) for table in tables_in(source.blocks)]
        if not guessed:
            raise UnreadableFile(NOBODY)
        # The main table comes first: the one that says the most about its children.
        guessed.sort(key=lambda pair: _weight(pair[0], pair[1].columns), reverse=True)
        self.tables = [table for table, _ in guessed]
        self.guesses = [guess for _, guess in guessed]

    def entries(self, chosen: Sequence[Columns] = ()) -> list[Entry]:
        """Return every row that has a name. `chosen` replaces the guess for each table."""
        layouts = chosen or [guess.columns for guess in self.guesses]
        if not names_somebody(layouts[0]):
            raise WhichColumn(self.tables[0], self.guesses[0])
        found: list[Entry] = []
        for table, columns in zip(self.tables, layouts, strict=True):
            if not names_somebody(columns):
                self.report.problem(table.rows[0].where, "This table has no column of names.")
                continue
            says_less = table is not self.tables[0] and not _says_more(columns)
            says_less &= _says_more(layouts[0]) or table.headings == NAMES_ALONE
            for entry in _entries(table, columns, self.report):
                if says_less and not entry.left_out:
                    entry.left_out = "This is outside the main table"
                found.append(entry)
        entries = _each_once(found, self.report)
        if sum(not entry.left_out for entry in entries) > MAX_RECORDS:
            raise TooLong("children")
        if not entries:
            raise UnreadableFile(NOBODY)
        return entries

    def children(self) -> list[Listed]:
        """Return those who are read without asking. The report gains all that was passed over."""
        entries = self.entries()
        left_out = [Remark(e.where, f"{e.left_out}. Left out.") for e in entries if e.left_out]
        if len(left_out) == len(entries):
            middle = entries[len(entries) // 2]  # Neither a title nor a total.
            raise UnreadableFile(f"{NOBODY_FOR_SURE} {middle.where}: {middle.left_out}.")
        self.report.problems += left_out
        self.report.sort()
        for guess in self.guesses:
            for fact, why in guess.passed_over.items():
                self.report.problem(FACTS[fact], f"{why}, so it is not used.")
        return [entry.child for entry in entries if not entry.left_out]


def _weight(table: Table, columns: Columns) -> tuple[bool, bool, int]:
    rows = [row for row in table.rows if not row.aside]
    is_a_list = names_somebody(columns) and len(rows) > (2 if table.headings == NAMES_ALONE else 0)
    return is_a_list, _says_more(columns), sum(len(row.cells) for row in rows)


def _says_more(columns: Columns) -> bool:
    """Whether a table has more than one column of names, or anything else about a student."""
    return len(columns) > 1


def _entries(table: Table, columns: Columns, report: Report) -> Iterator[Entry]:
    doubts = Doubts(table, columns)
    is_last_first = "full" in columns and _LAST_NAME_FIRST.search(table.title(columns["full"]))
    needs_commas = is_last_first and "," not in "".join(table.column(columns["full"]))
    for row in table.rows:
        cells = {fact: row.cell(place) for fact, place in columns.items()}
        if is_split_blindly := needs_commas and ", " not in _with_comma(cells["full"]):
            cells["full"] = cells["full"].replace(" ", ", ", 1)
        name, legal_name = _names(cells)
        if not any(map(str.isalpha, name)):
            if any(cells.values()):
                report.problem(row.where, "This has no name. Left out.")
            continue
        grade = re.sub(r"^0+(?=\d)|\.0$", "", cells.get("grade", ""))
        student_id = bare_id(cells.get("student_id", ""))
        child = Listed(name, legal_name, student_id, grade, cells.get("teacher", ""))
        left_out = doubts.about(row, legal_name or name)
        if is_split_blindly and len(legal_name.split()) > 2:
            left_out = left_out or "It is not clear where the last name ends"
        yield _storable(Entry(row.where, child, left_out), report)


def _storable(entry: Entry, report: Report) -> Entry:
    """Cut a name that is too long, and leave it out. Drop any other fact that cannot be used."""
    facts = entry.child._asdict()
    for fact, value in facts.items():
        is_no_id = fact == "student_id" and (_ROUNDED.fullmatch(value) or value.isalpha())
        if len(value) <= LONGEST[fact] and not is_no_id:
            continue
        if fact in FACTS:
            facts[fact] = ""
            why = "is rounded or is a note" if is_no_id else "is too long"
            if not entry.left_out:
                report.problem(
                    entry.where, f"{FACTS[fact]} “{value[:30]}” {why}, so it is not used."
                )
        else:
            facts[fact] = value[: LONGEST[fact]].strip()
            entry.left_out = entry.left_out or "This is too long for a name"
    entry.child = Listed(**facts)
    return entry


def _names(cells: dict[str, str]) -> tuple[str, str]:
    """What the other children see, and the legal name."""
    first, last = cells.get("first", ""), cells.get("last", "")
    last = f"{last} {cells.get('second_last', '')}".strip()
    whole = names.first_name_first(_with_comma(names.unmarked(cells.get("full", ""))))
    if not first and last and f" {last} " not in f"{whole} ":
        first, whole = whole, ""  # Headed "Name" and "Surname".
    legal_name = whole or " ".join(filter(None, (first, cells.get("middle"), last)))
    surname = last or legal_name.rpartition(" ")[2]
    preferred = names.first_name_first(cells.get("preferred", "")).removesuffix(f" {surname}")
    name = preferred or first or whole.partition(" ")[0] or last
    is_one_case = name.islower() or (name.isupper() and len(name) > 2)  # "JJ" is meant.
    return name.title() if is_one_case else name, legal_name


def _with_comma(whole: str) -> str:
    """Capitals mark the last name in "VAN DIJK Emil", though not in "JJ Park"."""
    words = whole.split()
    last = " ".join(takewhile(str.isupper, words))
    is_last_name = sum(map(str.isalpha, last)) > 2 and "." not in last and "," not in whole
    return f"{last},{whole.removeprefix(last)}" if is_last_name else whole


def _each_once(entries: list[Entry], report: Report) -> list[Entry]:
    """An export may have a row for each of a child's classes, contacts or enrollments."""
    firsts: dict[object, Entry] = {}
    repeats = set()
    for entry in sorted(entries, key=lambda entry: bool(entry.left_out)):
        child, key = entry.child, names.id_key(entry.child.student_id)
        first = firsts.setdefault(key or child, entry)
        if first is entry:
            continue
        if not key:
            if " " in child.legal_name and not entry.left_out:
                entry.left_out = "The same name is higher up"
        elif first.child.legal_name.casefold() == child.legal_name.casefold():
            repeats.add(id(entry))
            if not entry.left_out:
                _merge(first, entry, report)
        else:
            entry.child = child._replace(student_id="")
            if not entry.left_out:
                report.problem(entry.where, "Another child has this student ID, so it is not used.")
    return [entry for entry in entries if id(entry) not in repeats]


def _merge(first: Entry, repeat: Entry, report: Report) -> None:
    """Keep a grade or a teacher only if all the child's rows have the same one."""
    report.note(repeat.where, "This child is listed already.")
    for fact in ("grade", "teacher"):
        if (kept := getattr(first.child, fact)) and getattr(repeat.child, fact) not in ("", kept):
            first.child = first.child._replace(**{fact: ""})
            report.problem(repeat.where, f"This child has another {fact} above, so none is used.")
