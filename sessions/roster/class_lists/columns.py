"""Which column of a table holds which fact. A heading claims it, and its cells must agree."""

import re
from typing import NamedTuple

from sessions.roster.class_lists.headings import PROGRAMS_KEYS, plain
from sessions.roster.class_lists.tables import Table
from sessions.roster.grades import grade_number

Columns = dict[str, int]

FACTS = {
    "full": "Whole name",
    "first": "First name",
    "middle": "Middle name",
    "last": "Last name",
    "second_last": "Second last name",
    "preferred": "Goes by",
    "student_id": "Student ID",
    "grade": "Grade",
    "teacher": "Teacher",
}
LARGEST_CLASS = 40
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. ]\d{3})+")
_RANDOM_KEY = re.compile(r"[\da-f{}-]{20,}|.*@.*", re.IGNORECASE)


class Guess(NamedTuple):
    columns: Columns
    # For a fact that was given no column, why the likeliest one was passed over.
    passed_over: dict[str, str]


def names_somebody(columns: Columns) -> bool:
    return not columns.keys().isdisjoint({"full", "first", "preferred"})


def holds_grades(cells: list[str]) -> bool:
    """Whether half or more are school grades, and not marks such as "B+" or 88."""
    numbers = [grade_number(cell) for cell in cells if cell]
    return numbers.count(None) * 2 <= len(numbers)


def bare_id(cell: str) -> str:
    """Return an ID without the marks that keep its zeros in Excel, or that make it a number."""
    student_id = re.sub(r"""^="|"$|^['#]|[.,]00?$""", "", cell)
    return re.sub(r"\D", "", student_id) if _IN_THOUSANDS.fullmatch(student_id) else student_id


def guess_columns(table: Table) -> Guess:
    """Empty columns are passed over. Two equal claims to a name are left for the adult."""
    columns: Columns = {}
    passed_over: dict[str, str] = {}
    for fact in FACTS:
        claims = [(rank, at) for rank, at in table.claims.get(fact, ()) if any(table.column(at))]
        for rank, place in claims:
            if fact in ("full", "first") and _has_a_rival(table, rank, place, claims):
                passed_over[fact] = f"“{table.title(place)}” heads more than one column"
                break
            if not (objection := _objection(table, fact, rank, place, columns)):
                columns[fact] = place
                passed_over.pop(fact, None)
                break
            passed_over.setdefault(fact, f"“{table.title(place)}” {objection}")
    if "first" in columns and "last" in columns:
        columns.pop("full", None)
        passed_over.pop("full", None)
    if "student_id" not in columns | passed_over and (title := _unknown_id(table)):
        passed_over["student_id"] = f"“{title}” may or may not be the school’s number"
    return Guess(columns, passed_over)


def _has_a_rival(table: Table, rank: int, place: int, claims: list[tuple[int, int]]) -> bool:
    return any(table.column(at) != table.column(place) for other, at in claims if other == rank)


def _objection(table: Table, fact: str, rank: int, place: int, columns: Columns) -> str:
    cells = list(filter(None, table.column(place)))
    if fact == "grade" and not holds_grades(cells):
        return "does not hold grades such as K or 3"
    if fact != "student_id":
        return ""
    has_a_better_heading = table.claims[fact][0][0] < min(PROGRAMS_KEYS)
    if (rank in PROGRAMS_KEYS and has_a_better_heading) or all(map(_RANDOM_KEY.fullmatch, cells)):
        return "looks like a program’s own key"
    if _are_serial_numbers(cells):
        return "looks like places on a list, which another class would have too"
    people = {tuple(map(row.cell, columns.values())) for row in table.rows if row.cell(place)}
    return "is the same for different children" if len(set(cells)) * 2 <= len(people) else ""


def _are_serial_numbers(cells: list[str]) -> bool:
    """Whether they could count the rows, or are short, close together and not padded."""
    written = [digits for cell in cells if (digits := bare_id(cell).rstrip(".)")).isdecimal()]
    if len(written) * 2 <= len(cells):
        return False
    numbers = list(map(int, written))
    is_short = all(len(each) <= 2 or (len(each) == 3 and each[0] != "0") for each in written)
    is_close = max(numbers) - min(numbers) < 100
    return (is_short and is_close) or max(numbers) <= max(LARGEST_CLASS, 2 * len(numbers))


def _unknown_id(table: Table) -> str:
    """Return a heading that ends like an ID's, over numbers that differ from row to row."""
    for place, heading in enumerate(table.headings):
        if re.search(r"(id|number|no)$", plain(heading)):
            cells = [cell for cell in table.column(place) if re.search(r"\d{4}", cell)]
            if len(set(cells)) * 2 > len(table.rows):
                return table.title(place)
    return ""
