"""Whether a row is a current student's. One that does not show it is left out, with the reason.

The file must say so in known words wherever it has a column for that, and the row must be shaped
like most of the others. The adult can bring back any row, so a doubt costs one tap.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from sessions.roster import names
from sessions.roster.class_lists.columns import Columns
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
_NOT_A_CHILDS_NAME = re.compile(
    r"""[^\w\s.,'’‘ʼʻ`´"“”·\u0300-\u1dff\u200c\u200d‐‑-]|\s-\s|[_\n]|^(mrs?|ms|mx|miss|dr)\b[. ]"""
    r"|^(test|demo|sample) student$",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"['’]s\b|\b(group|list|caseload|homeroom|graders|club|elementary|boys|girls|average|possible"
    r"|20\d\d$)\b",
    re.IGNORECASE,
)
_WHOSE = re.compile("stu|pupil|child|parent|guardian|contact", re.IGNORECASE)
SAMPLE = 60


class Doubts:
    def __init__(self, table: Table, columns: Columns) -> None:
        self.table, self.columns = table, columns
        self.name_places = [columns[f] for f in ("full", "first", "last") if f in columns]

    def about(self, row: Row, name: str) -> str:
        """Return why the row is left out, or nothing if it is a child's."""
        return next(self._reasons(row, name), "")

    def _reasons(self, row: Row, name: str) -> Iterator[str]:
        if row.aside:
            yield f"This is {row.aside}"
        if _NOT_STUDENTS.match(row.sheet):
            yield f"This is on the sheet “{row.sheet}”"
        if self.columns.keys() >= {"first", "last"} and name == self._fact(row, "last"):
            yield "This has no first name"
        if self._is_more_than_a_name(row, name):
            yield "This is not just a child’s name"
        for place, known in self._standing:
            if (cell := row.cell(place)) not in known:
                says = f"says “{cell[:30]}”" if cell else "is empty"
                yield f"“{self.table.title(place)}” {says}"
        for place in self._remarks:
            if _HAS_LEFT.match(row.raw(place)):
                yield f"“{self.table.title(place)}” says “{row.cell(place)[:30]}”"
        grade = self._fact(row, "grade")
        if grade and self._has_grades and grade_number(grade) is None:
            yield f"“{grade[:30]}” is not a grade"
        if not grade and self._may_list_adults:
            yield "This file can list adults too, and gives no role or grade here"
        if not grade and not any(map(str.isdigit, self._fact(row, "student_id"))):
            yield from self._unlike_the_rest(row, name)

    def _fact(self, row: Row, fact: str) -> str:
        return row.cell(self.columns[fact]) if fact in self.columns else ""

    def _is_more_than_a_name(self, row: Row, name: str) -> bool:
        written = [row.raw(place) for place in self.name_places]
        after_comma = [part.strip() for part in self._fact(row, "full").split(",")[1:]]
        rest = [part for part in after_comma if part and not names.is_a_suffix(part)]
        return (
            not names.could_be_a_name(name)
            or names.tells_something_private(name)
            or any(map(_NOT_A_CHILDS_NAME.search, [name, *filter(_has_a_break, written)]))
            or len(rest) > 1
            or any(len(part) > 1 and names.is_a_status(part) for part in rest)
        )

    def _unlike_the_rest(self, row: Row, name: str) -> Iterator[str]:
        if "full" in self.columns and (_TITLE.search(name) or _is_a_sentence(name)):
            yield "This looks like a title or a note"
        if self._usual_shape - self._shape(row):
            yield "This is not written like the other names"
        if len(self._usually_filled) > 1 and not any(map(row.cell, self._usually_filled)):
            yield "This row is empty where the others are filled in"

    @cached_property
    def _sample(self) -> list[Row]:
        """Some of the rows that have a name, from all through the table."""
        rows = self.table.rows[:: len(self.table.rows) // SAMPLE + 1]
        written = ((row, " ".join(map(row.cell, self.name_places))) for row in rows)
        return [r for r, name in written if not (r.aside or self._is_more_than_a_name(r, name))]

    @cached_property
    def _remarks(self) -> list[int]:
        """The columns that are not read, and are not about a service that a child can leave."""
        return [
            place
            for place, heading in enumerate(self.table.headings)
            if place not in self.columns.values()
            and not names.tells_something_private(heading.replace("_", " "))
        ]

    def _is_usual(self, rows: int, share: float = 2 / 3) -> bool:
        return rows > 1 and rows / len(self._sample) >= share

    def _shape(self, row: Row) -> set[str]:
        written = " ".join(map(row.cell, self.name_places))
        parts = [part for part in written.split(",") if not names.is_a_suffix(part.strip())]
        marks = {
            "item": row.is_item,
            "last name first": len(parts) > 1,
            "first name first": len(parts) == 1,
            "two names": sum(len(word) > 1 for word in names.name_words(written)) > 1,
        }
        return {mark for mark, has_it in marks.items() if has_it}

    @cached_property
    def _usual_shape(self) -> set[str]:
        marks = Counter(mark for row in self._sample for mark in self._shape(row))
        # A title hardly ever has a number or a comma, so those need only half the rows.
        return {
            mark
            for mark, rows in marks.items()
            if self._is_usual(rows, 1 / 2 if mark in ("item", "last name first") else 2 / 3)
        }

    @cached_property
    def _usually_filled(self) -> list[int]:
        """The other columns that say who somebody is. Scores and counts do not."""
        return [
            place
            for place in range(len(self.table.headings))
            if place not in self.name_places
            and self._is_usual(sum(_tells_who(row.cell(place)) for row in self._sample))
        ]

    @cached_property
    def _has_grades(self) -> bool:
        cells = [cell for row in self._sample if (cell := self._fact(row, "grade"))]
        return sum(grade_number(cell) is not None for cell in cells) * 2 >= len(cells)

    @cached_property
    def _roles(self) -> list[int]:
        """The columns that are headed as a role, or in which half the rows say "Student"."""
        if "relation" in self.table.claims and not _WHOSE.search(" ".join(self._name_headings)):
            return self.table.places("relation")  # The names may be the relatives' own.
        return self.table.places("role") or [
            place
            for place in range(len(self.table.headings))
            if place not in self.columns.values()
            and sum(_says_student(row.cell(place)) for row in self._sample) * 2
            >= max(len(self._sample), 1)
        ]

    @property
    def _name_headings(self) -> list[str]:
        return [heading for heading in self.table.headings if "name" in heading.lower()]

    @cached_property
    def _may_list_adults(self) -> bool:
        """Whether this is a list of accounts that does not say whose they are."""
        table = self.table
        if any(any(table.column(place)) for place in self._roles):
            return False
        if "grade" in self.columns:
            return "account" in table.claims or "login" in table.claims
        is_of_students = any("stu" in table.title(at).lower() for at in self.columns.values())
        return "account" in table.claims and not is_of_students

    @cached_property
    def _standing(self) -> list[tuple[int, set[str]]]:
        """Each column that says who is a current student, with the cells in it that count.

        An empty cell counts only where no row of its column has a known word.
        """
        table, found = self.table, []
        for kind, words in KNOWN_WORDS.items():
            for place in self._roles if kind == "role" else table.places(kind):
                cells = set(table.column(place))
                known = {cell for cell in cells if re.fullmatch(words, cell, re.IGNORECASE)}
                found.append((place, known or {""}))
        if len(found) == len(self._roles):  # No status, so a day of leaving has to tell.
            found += [(at, _still_here(table.column(at))) for at in table.places("left_on")]
        return found


def _still_here(days: list[str]) -> set[str]:
    """No day of leaving or, where everybody has one, the end of the year that most of them have."""
    [(usual, rows)] = Counter(days).most_common(1)
    return {usual} if all(days) and rows > 1 and rows * 2 > len(days) else {""}


def _says_student(cell: str) -> bool:
    return len(cell) > 1 and bool(re.fullmatch(_STUDENT, cell, re.IGNORECASE))


def _tells_who(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]|\d{4}", cell))


def _has_a_break(cell: str) -> bool:
    """A line break that does not follow the comma of "Last, First" may be between two children."""
    return bool(re.search(r"[^,\s]\s*\n", cell))


def _is_a_sentence(name: str) -> bool:
    words = name.split()
    has_a_small_word = any(word.islower() and len(word) > 3 for word in words)
    return len(words) > 6 or (len(words) > 2 and has_a_small_word and not name.islower())
