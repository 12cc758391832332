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
# European Latin, Greek and Cyrillic, and two blocks for Vietnamese.
_ALPHABETS = (range(0x41, 0x180), range(0x370, 0x530), range(0x1A0, 0x1B1), range(0x1EA0, 0x1F00))
# Apart from ñ and ç, consonants keep their accents, which leaves LIKE something to sift by.
_ACCENTS_IGNORED_ON = "aeiouy"
_SAME_LETTER = str.maketrans("øıς", "oiσ")


class Contains(Lookup):  # type: ignore[type-arg]
    """`Note.objects.filter(Contains("text", "jose"))` finds "José"."""

    prepare_rhs = False

    def __init__(self, field: str, word: str) -> None:
        super().__init__(F(field), word)

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        """GLOB is several times slower than LIKE, so it only settles what LIKE cannot."""
        column, _ = compiler.compile(self.lhs)
        letters, escaped = _letters(self.rhs), connection.ops.prep_for_like_query
        outline = "".join(escaped(forms[0]) if forms.isascii() else "_" for forms in letters)
        unaccented = "".join(escaped(min(forms)) for forms in letters)
        like = f"{column} LIKE %s ESCAPE '\\'"
        # Any other match has an accented form of a letter in it, and so that form's first byte.
        first_bytes = sorted({form.encode()[:1] for form in "".join(letters) if not form.isascii()})
        if not first_bytes:
            return like, [f"%{unaccented}%"]
        blob, globs = f"CAST({column} AS BLOB)", _globs(letters)
        has_byte = " OR ".join([f"instr({blob}, %s)"] * len(first_bytes))
        fits_glob = " OR ".join([f"{column} GLOB %s"] * len(globs))
        accented = f"length({column}) < length({blob}) AND ({has_byte}) AND ({fits_glob})"
        return (
            f"({like} AND ({like} OR ({accented})))",
            [f"%{outline}%", f"%{unaccented}%", *first_bytes, *globs],
        )

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, _ = compiler.compile(self.lhs)
        return f"{column} ~ %s", [pattern(self.rhs)]


def contains_any(fields: Collection[str], words: Collection[str]) -> Q:
    return Q(*(Contains(field, word) for field in fields for word in words), _connector=Q.OR)


def pattern(word: str) -> str:
    """The same match as a regular expression."""
    return "".join(f"[{re.escape(forms)}]" for forms in _letters(word))


def _globs(letters: list[str]) -> list[str]:
    """Several that begin with a plain letter are quicker than one that begins with a set."""
    first, *rest = (forms if forms == "^" else f"[{forms}]" for forms in letters)
    starts = list(letters[0]) if letters[0].isalpha() and len(letters[0]) <= 4 else [first]
    return [f"*{start}{''.join(rest)}*" for start in starts]


def _letters(word: str) -> list[str]:
    return [_forms().get(letter) or _cases(letter) for letter in unicodedata.normalize("NFC", word)]


def _cases(letter: str) -> str:
    return "".join({letter, *(case for case in (letter.lower(), letter.upper()) if len(case) == 1)})


@cache
def _forms() -> dict[str, str]:
    families: dict[str, str] = defaultdict(str, {"'": _APOSTROPHES, "n": "nNñÑ", "c": "cCçÇ"})
    for letter in map(chr, chain(*_ALPHABETS)):
        bare = unicodedata.normalize("NFD", letter)[0].lower().translate(_SAME_LETTER)
        if letter.isalpha() and (bare in _ACCENTS_IGNORED_ON or not bare.isascii()):
            families[bare] += letter
    return {letter: family for family in families.values() for letter in family}
