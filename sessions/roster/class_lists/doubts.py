"""Why a row is left out. It must hold just a name, and be shaped like most of the others.

The adult can bring back any row, so a doubt costs one tap.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from sessions.roster import names
from sessions.roster.class_lists.columns import Columns
from sessions.roster.class_lists.standing import Standing
from sessions.roster.class_lists.tables import Row, Table

_NOT_A_CHILDS_NAME = re.compile(
    r"""[^\w\s.,'’‘ʼʻ`´"“”·\u0300-\u1dff\u200c\u200d‐‑-]|\s-\s|_|^(mrs?|ms|mx|miss|dr)\b[. ]"""
    r"|^(test|demo|sample) student$",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"['’]s\b|\b(group|list|caseload|homeroom|graders|club|elementary|boys|girls|average|possible"
    r"|20\d\d$)\b",
    re.IGNORECASE,
)


class Doubts:
    def __init__(self, table: Table, columns: Columns) -> None:
        self.table, self.columns = table, columns
        self.standing = Standing(table, columns)
        self.name_places = [columns[f] for f in ("full", "first", "last") if f in columns]

    def about(self, row: Row, name: str) -> str:
        """Return why the row is left out, or nothing if it is a child's."""
        return next(self._reasons(row, name), "")

    def _reasons(self, row: Row, name: str) -> Iterator[str]:
        if row.aside:
            yield f"This is {row.aside}"
        yield from self.standing.reasons(row)
        if self.columns.keys() >= {"first", "last"} and name == self._fact(row, "last"):
            yield "This has no first name"
        if any(_has_a_break(row.raw(place)) for place in self.name_places):
            yield "This has several lines in one cell"
        if self._is_more_than_a_name(row, name):
            yield "This is not just a child’s name"
        has_an_id = any(map(str.isdigit, self._fact(row, "student_id")))
        if not has_an_id and not self._fact(row, "grade"):
            yield from self._unlike_the_rest(row, name)

    def _fact(self, row: Row, fact: str) -> str:
        return row.cell(self.columns[fact]) if fact in self.columns else ""

    def _is_more_than_a_name(self, row: Row, name: str) -> bool:
        after_comma = [part.strip() for part in self._fact(row, "full").split(",")[1:]]
        rest = [part for part in after_comma if part and not names.is_a_suffix(part)]
        return (
            not names.could_be_a_name(name)
            or names.tells_something_private(name)
            or bool(_NOT_A_CHILDS_NAME.search(name))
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
        """The rows that the others are compared with."""
        rows = self.table.sample
        written = ((row, " ".join(map(row.cell, self.name_places))) for row in rows)
        return [r for r, name in written if not (r.aside or self._is_more_than_a_name(r, name))]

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


def _tells_who(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]|\d{4}", cell))


def _has_a_break(cell: str) -> bool:
    """A line break that does not follow the comma of "Last, First" may be between two children."""
    return bool(re.search(r"[^,\s]\s*\n", cell))


def _is_a_sentence(name: str) -> bool:
    words = name.split()
    has_a_small_word = any(word.islower() and len(word) > 3 for word in words)
    return len(words) > 6 or (len(words) > 2 and has_a_small_word and not name.islower())
