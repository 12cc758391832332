"""What a file says about who is a current student. Only known words count."""

import re
from collections import Counter
from collections.abc import Iterator

from sessions.roster import names
from sessions.roster.class_lists.columns import Columns, holds_grades
from sessions.roster.class_lists.tables import Row, Table
from sessions.roster.grades import grade_number

_STUDENT = r"(student|pupil|learner|scholar|child|alumn[oa]|estudiante)s?( ?enrollment)?|stu|s"
_LEVEL = r"\d\w*|k|grade|year|elementary|primary|middle|lower|upper|school"
_CURRENT = (
    r"(currently |actively )?(active|enrolled|current|attending|registered|on.?roll)"
    rf"( student| enrollment)?|a|e|act|new|returning|continuing|activ[oa]|inscrit[oa]|{_STUDENT}"
)
# For each kind of column, the only words that a current student's row has in it.
KNOWN_WORDS = {
    "role": rf"/?({_STUDENT})(\W+({_LEVEL}))*\W*",
    "status": _CURRENT,
    "status_number": rf"0|{_CURRENT}",
    "is_here": rf"y|yes|t|true|1|x|s[ií]|{_CURRENT}",
    "is_gone": r"|n|no|f|false|0",
    "tag": r"|y|yes|n|no",  # Aeries has "I" for inactive. Elsewhere it is "talented and gifted".
}
_HAS_LEFT = re.compile(
    r"(withdrawn|withdrew|inactive|transferred|moved|graduated)\b(?! in\b)", re.I
)
_NOT_STUDENTS = re.compile(
    r"\W*(staff|faculty|teachers|parents|guardians|contacts|alumni|leavers|graduate[ds]|exited"
    r"|withdra\w+|inactive|former|moved|left)\b",
    re.IGNORECASE,
)
_WHOSE_NAME = re.compile(r"(stu|pupil|child|parent|guardian|contact).*name", re.IGNORECASE)


class Standing:
    def __init__(self, table: Table, columns: Columns) -> None:
        self.table, self.grade = table, columns.get("grade")
        unread = [at for at in range(len(table.headings)) if at not in columns.values()]
        roles = _role_columns(table, unread)
        self.accepted = _accepted_cells(table, roles)
        self.may_list_adults = _lists_accounts(table, columns) and not any(
            any(table.column(place)) for place in roles
        )
        # A child can leave a service, such as speech, without leaving the school.
        self.remarks = [
            place
            for place in unread
            if not names.tells_something_private(table.title(place).replace("_", " "))
        ]
        self.has_grades = self.grade is not None and holds_grades(table.column(self.grade))

    def reasons(self, row: Row) -> Iterator[str]:
        """Yield whatever speaks against this being a current student."""
        if _NOT_STUDENTS.match(row.sheet):
            yield f"This is on the sheet “{row.sheet}”"
        against = [place for place, cells in self.accepted if row.cell(place) not in cells]
        for place in against + [at for at in self.remarks if _HAS_LEFT.match(row.raw(at))]:
            says = f"says “{row.cell(place)[:30]}”" if row.cell(place) else "is empty"
            yield f"“{self.table.title(place)}” {says}"
        grade = "" if self.grade is None else row.cell(self.grade)
        if grade and self.has_grades and grade_number(grade) is None:
            yield f"“{grade[:30]}” is not a grade"
        if not grade and self.may_list_adults:
            yield "This file can list adults too, and gives no role or grade here"


def _role_columns(table: Table, unread: list[int]) -> list[int]:
    """Return those that are headed as a role, or in which half the rows say "Student"."""
    if "relation" in table.claims and not any(map(_WHOSE_NAME.search, table.headings)):
        return table.places("relation")  # The names may be the relatives' own.
    rows = table.sample
    return table.places("role") or [
        place
        for place in unread
        if sum(_says_student(r.cell(place)) for r in rows) * 2 >= len(rows)
    ]


def _says_student(cell: str) -> bool:
    return len(cell) > 1 and bool(re.fullmatch(_STUDENT, cell, re.IGNORECASE))


def _lists_accounts(table: Table, columns: Columns) -> bool:
    """Whether the table may hold everybody who can sign in, so that only a grade shows a child."""
    if "grade" in columns:
        return "account" in table.claims or "login" in table.claims
    is_of_students = any("stu" in table.title(place).lower() for place in columns.values())
    return "account" in table.claims and not is_of_students


def _accepted_cells(table: Table, roles: list[int]) -> list[tuple[int, set[str]]]:
    """Return each column that says who is a current student, with the cells in it that count.

    An empty cell counts only where no row of its column has a known word.
    """
    found = []
    for kind, words in KNOWN_WORDS.items():
        for place in roles if kind == "role" else table.places(kind):
            cells = set(table.column(place))
            known = {cell for cell in cells if re.fullmatch(words, cell, re.IGNORECASE)}
            found.append((place, known or {""}))
    if not any(any(cells) for _, cells in found[len(roles) :]):  # No status says who is here.
        found += [(place, _still_here(table.column(place))) for place in table.places("left_on")]
    return found


def _still_here(days: list[str]) -> set[str]:
    """No day of leaving or, where everybody has one, the end of the year that most of them have."""
    [(usual, rows)] = Counter(days).most_common(1)
    return {usual} if all(days) and rows > 1 and rows * 2 > len(days) else {""}
