"""Finding a word whatever its case and accents, in the database, with no extension.

Each letter becomes the set of its forms: "né" is [nNñÑ…][eEéÉ…]. SQLite reads that as a GLOB
and PostgreSQL as a regular expression.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from itertools import chain
from typing import Any

from django.db.models import F, Lookup, Q

_APOSTROPHES = "'’‘ʼ"
_LATIN_GREEK_AND_CYRILLIC = (range(0x41, 0x250), range(0x370, 0x530), range(0x1E00, 0x1F00))
_STROKED = str.maketrans("øłđıς", "oldiσ")


class Contains(Lookup):  # type: ignore[type-arg]
    """`Note.objects.filter(Contains("text", "jose"))` finds "José"."""

    prepare_rhs = False

    def __init__(self, field: str, word: str) -> None:
        super().__init__(F(field), word)

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, _ = compiler.compile(self.lhs)
        glob = "".join(f"[{forms}]" if forms != "^" else forms for forms in _letters(self.rhs))
        like = connection.ops.prep_for_like_query("".join(map(_bare, _composed(self.rhs))))
        # LIKE is many times quicker, and enough for text that is all ASCII.
        return (
            f"({column} LIKE %s ESCAPE '\\' OR "
            f"(length({column}) < length(CAST({column} AS BLOB)) AND {column} GLOB %s))",
            [f"%{like}%", f"*{glob}*"],
        )

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, _ = compiler.compile(self.lhs)
        return f"{column} ~ %s", [pattern(self.rhs)]


def contains_any(fields: Collection[str], words: Collection[str]) -> Q:
    return Q(*(Contains(field, word) for field in fields for word in words), _connector=Q.OR)


def pattern(word: str) -> str:
    """The same match as a regular expression."""
    return "".join(f"[{re.escape(forms)}]" for forms in _letters(word))


def _letters(word: str) -> list[str]:
    return [_forms().get(_bare(letter), _cases(letter)) for letter in _composed(word)]


def _composed(word: str) -> str:
    return unicodedata.normalize("NFC", word)


def _cases(letter: str) -> str:
    return "".join({letter, *(case for case in (letter.lower(), letter.upper()) if len(case) == 1)})


def _bare(letter: str) -> str:
    if letter in _APOSTROPHES:
        return "'"
    if not any(ord(letter) in block for block in _LATIN_GREEK_AND_CYRILLIC):
        return letter
    return unicodedata.normalize("NFD", letter)[0].lower().translate(_STROKED)


@cache
def _forms() -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str)
    for letter in map(chr, chain(*_LATIN_GREEK_AND_CYRILLIC)):
        if letter.isalpha():
            forms[_bare(letter)] += letter
    return {**forms, "'": _APOSTROPHES}
