"""The one rule for totals that others see: a figure must rest on at least three children.

With fewer, a reader who knows the group can tell whose it is. The same goes for a figure that
can be worked out by taking one that is shown from another.
"""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import TypeVar

FEWEST = 3

Key = TypeVar("Key", bound=Hashable)
Children = AbstractSet[int]


def are_enough(children: Collection[object]) -> bool:
    return len(children) >= FEWEST


def rows_to_show(rows: Mapping[Key, Children]) -> list[Key]:
    """Return the rows that may be shown under their total, given the children of each.

    The total less those rows gives what is left out, so that must rest on enough children too.
    """
    hidden = {key for key, children in rows.items() if not are_enough(children)}
    if hidden and not are_enough(set().union(*(rows[key] for key in hidden))):
        others = [key for key in rows if key not in hidden]
        hidden.update(sorted(others, key=lambda key: len(rows[key]))[:1])
    return [key for key in rows if key not in hidden]


def can_be_crossed(row: Iterable[Sequence[Children | None]]) -> bool:
    """Return whether a row's total may be shown beside the totals of all the columns.

    For each column, give its children who are in that row and those who are in others, with None
    for a side that has no record. Taking any columns from the row leaves one side of each.
    """
    leftovers: set[frozenset[int] | None] = {None}
    for sides in row:
        either = {
            rest if side is None else frozenset(side).union(rest or ())
            for rest in leftovers
            for side in sides
        }
        leftovers = {rest for rest in either if not are_enough(rest or ())}
    return leftovers <= {None}


def singles_out(counts: Collection[int]) -> bool:
    """Return whether how many children chose each answer would give one of them away.

    It does if they are too few, if all chose alike, or if one was alone in a choice.
    """
    return sum(counts) < FEWEST or max(counts) == sum(counts) or 1 in counts
