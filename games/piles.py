"""Small changes to the tuples that frozen states are made of."""

from typing import TypeVar

Item = TypeVar("Item")


def top(pile: tuple[Item, ...]) -> Item | None:
    return pile[-1] if pile else None


def replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
