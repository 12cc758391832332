"""Finds student IDs in a text. An ID identifies a child as a name does."""

import re
from collections.abc import Iterable, Iterator

from sessions.redaction.words import Word
from sessions.roster.models import Child
from sessions.roster.names import id_key

# A shorter one cannot be told from a count or an age.
SHORTEST = 4
_MOST_PIECES = 6
_DIGITS = re.compile(r"\d+")
_PIECE = re.compile(r"\d+|[^\W\d_]+")
_WITHIN_AN_ID = re.compile(r"[-‐‑_/., ]?")


def ids_of(children: Iterable[Child]) -> set[str]:
    return {id_key(child.student_id) for child in children if is_an_id(child.student_id)}


def is_an_id(text: str) -> bool:
    return len(text) >= SHORTEST and bool(_DIGITS.search(text))


def possible_ids(text: str) -> Iterator[Word]:
    """Yield each stretch of the text that could be an ID: "S-4411" gives itself and "4411"."""
    pieces = list(_PIECE.finditer(text)) if _DIGITS.search(text) else []
    for index, first in enumerate(pieces):
        end = first.start()
        for piece in pieces[index : index + _MOST_PIECES]:
            if not _WITHIN_AN_ID.fullmatch(text, end, piece.start()):
                break
            end = piece.end()
            if is_an_id(written := text[first.start() : end]):
                yield Word(id_key(written), first.start(), end)


def last_digits(children: Iterable[Child]) -> set[str]:
    """Return up to three last digits of each ID, for the database to sift by.

    They stay together whatever zeros, commas or hyphens the ID is written with.
    """
    ids = (child.student_id for child in children if is_an_id(child.student_id))
    return {_DIGITS.findall(student_id)[-1][-3:] for student_id in ids}
