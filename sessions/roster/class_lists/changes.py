"""The new grade and teacher that a class list gives a child whom the adult has already."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sessions.roster.class_lists.matching import Match
from sessions.roster.class_lists.reader import Listed
from sessions.roster.class_lists.ticks import Line, Tick
from sessions.roster.models import Child

MOVING_FACTS = ("grade", "teacher")


class SentChange(NamedTuple):
    """What a checked change sends back: the row, the child, and what the page said they had."""

    row: Listed
    child: int
    before: list[str]

    @classmethod
    def read(cls, value: str) -> "SentChange":
        """Read a `Change.value`. Anything that no page sent raises an error."""
        row, child, before = json.loads(value)
        return cls(Tick.read(row).row, int(child), list(before))


@dataclass(frozen=True)
class Change:
    row: Listed
    match: Match
    is_checked: bool

    @property
    def child(self) -> Child:
        return self.match.child

    @property
    def before(self) -> list[str]:
        return [getattr(self.child, fact) for fact in MOVING_FACTS]

    @property
    def new(self) -> dict[str, str]:
        """The facts that differ. An empty cell changes nothing."""
        listed = {fact: getattr(self.row, fact) for fact in MOVING_FACTS}
        return {f: new for f, new in listed.items() if new not in ("", getattr(self.child, f))}

    @property
    def row_value(self) -> str:
        return Tick(self.row).value

    @property
    def value(self) -> str:
        return json.dumps([self.row_value, self.child.pk, self.before])


def changes_in(lines: Iterable[Line]) -> list[Change]:
    """Return one for each known child whom a row may be. It is checked if the row is that child."""
    changes = (
        Change(line.row, match, match.child == same_as and not line.left_out)
        for line in lines
        for same_as in [line.same_as]
        for match in line.matches
    )
    return [change for change in changes if change.new]
