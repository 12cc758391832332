"""What a checked row of a class list sends back: its facts, and who the adult says it is."""

import json
from dataclasses import dataclass, field

from sessions.roster.class_lists.matching import Match
from sessions.roster.class_lists.reader import LONGEST, Listed
from sessions.roster.grades import ages_for
from sessions.roster.models import Child
from sessions.roster.names import tidy_name


@dataclass(frozen=True)
class Tick:
    row: Listed
    # The ids of the known children whom the page offered, and of the one who was chosen.
    offered: list[int] = field(default_factory=list)
    same_as: int | None = None

    @property
    def value(self) -> str:
        return json.dumps([*self.row, self.offered, self.same_as] if self.offered else self.row)

    @classmethod
    def read(cls, value: str) -> "Tick":
        """Read a `value`. Anything that no page sent raises an error."""
        sent, facts = json.loads(value), len(Listed._fields)
        row = Listed(*map(tidy_name, sent[:facts]))
        if not row.name or any(len(getattr(row, f)) > most for f, most in LONGEST.items()):
            raise ValueError(value)
        offered, same_as = sent[facts:] or ([], None)
        return cls(row, [int(pk) for pk in offered], None if same_as is None else int(same_as))


@dataclass(frozen=True)
class Line:
    """A row as the page shows it, with the known children whom it may be."""

    sent: Tick
    matches: list[Match]
    left_out: str = ""  # Why the row is not among the children, until the adult checks it.

    @property
    def row(self) -> Listed:
        return self.sent.row

    @property
    def ages(self) -> str:
        return ages_for([self.row.grade])

    @property
    def is_as_shown(self) -> bool:
        """Whether the adult was offered every match, and the chosen one is still among them."""
        now = [match.child.pk for match in self.matches]
        return set(now) <= set(self.sent.offered) and self.sent.same_as in (None, *now)

    @property
    def certain(self) -> Child | None:
        certain = [match.child for match in self.matches if match.is_certain]
        return certain[0] if len(certain) == 1 else None

    @property
    def same_as(self) -> Child | None:
        """The adult's choice. Until they have made one, a different child unless it is certain."""
        if not self.is_as_shown:
            return self.certain
        return next((m.child for m in self.matches if m.child.pk == self.sent.same_as), None)

    @property
    def value(self) -> str:
        return self._value(self.same_as)

    @property
    def choices(self) -> list[tuple[str, Match | None]]:
        return [(self._value(None), None), *((self._value(m.child), m) for m in self.matches)]

    def _value(self, child: Child | None) -> str:
        offered = [match.child.pk for match in self.matches]
        return Tick(self.row, offered, child.pk if child else None).value
