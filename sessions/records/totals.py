"""What a group chose or raised its hands for, with no names."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from questions.faces import Face, Picture
from sessions.records.models import Response
from sessions.records.small_numbers import FEWEST

FEW_HANDS = FEWEST - 1
"""Any count of hands from one up to this is kept as this, so that none singles a child out."""


class Count(NamedTuple):
    choice: str
    picture: Picture | None
    number: int


def chosen_number(response: Response) -> int | None:
    """Return which choice was tapped, from 1, whatever language it was in."""
    if not response.is_tapped:
        return None
    face = response.face()
    choice = response.answer.removesuffix(" of 5") if face.scale else response.answer
    return face.to_tap.index(choice) + 1 if choice in face.to_tap else None


def totals(responses: Sequence[Response]) -> tuple[int, ...]:
    """Return how many of these answers to one question tapped each choice."""
    chosen = Counter(map(chosen_number, responses))
    return tuple(chosen[number] for number, _ in enumerate(responses[0].face().to_tap, 1))


def count_rows(face: Face, numbers: Sequence[int]) -> tuple[Count, ...]:
    """Return a row for each choice, or one with no choice if the question has none."""
    choices = zip(face.to_tap or ("",), numbers, strict=False)
    return tuple(Count(choice, face.picture_of(choice), number) for choice, number in choices)
