"""Where the marks of the results go. As in `progress.charts`, across is in percent."""

from typing import NamedTuple

from sessions.reports.results.changes import Change, ItemChanges

TICKS = (0, 25, 50, 75, 100)


class Shift(NamedTuple):
    """From one average to another, along a scale of 1 to 5."""

    change: Change
    before: float
    after: float
    has_fewer: bool  # Children, than its rater has in all.


class Share(NamedTuple):
    kind: str
    x: float
    width: float


def shifts(item: ItemChanges, overall: dict[str, Change]) -> list[Shift | None]:
    """One for each rater's column."""
    return [
        _shift(item.by_rater[rater], whole) if rater in item.by_rater else None
        for rater, whole in overall.items()
    ]


def _shift(change: Change, whole: Change) -> Shift:
    before, after = (round(25 * (mean - 1), 2) for mean in (change.before, change.after))
    return Shift(change, before, after, has_fewer=len(change.children) < len(whole.children))


def shares(change: Change) -> list[Share]:
    """One bar, split by how many children improved."""
    found, x = [], 0.0
    for kind in ("improved", "same", "worse"):
        if width := 100 * getattr(change, kind) / len(change.children):
            found.append(Share(kind, round(x, 2), round(width, 2)))
            x += width
    return found


def bars(change: Change) -> list[tuple[str, int, float]]:
    """Two totals, of which the larger fills the width."""
    most = max(*change.totals, 1)
    totals = zip(("before", "after"), change.totals, strict=True)
    return [(moment, total, round(100 * total / most, 2)) for moment, total in totals]
