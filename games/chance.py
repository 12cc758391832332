"""Shuffling from a seed that the state carries, so that an undo is no second roll."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

Card = TypeVar("Card")

# Seeds stay below this so that every JSON reader keeps them exact.
SEED_LIMIT = 2**53


def shuffled(cards: Iterable[Card], seed: int) -> tuple[tuple[Card, ...], int]:
    """The cards in a new order, and the seed for the next shuffle."""
    # Python promises the same sequence in every version for random(), but not for shuffle().
    roll = Random(seed).random
    return tuple(sorted(cards, key=lambda _: roll())), int(roll() * SEED_LIMIT)
