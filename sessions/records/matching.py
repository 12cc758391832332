"""Finding a word whatever its case and accents, in the database, with no extension.

Each letter becomes the set of its forms: "né" is [nNñÑ…][eEéÉ…]. SQLite reads that as a GLOB
and PostgreSQL as a regular expression.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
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
    """`Note.objects.filter(Contains("text", "jose", "pepe"))` finds "José", and "Pepe" too."""

    prepare_rhs = False

    def __init__(self, field: str, *words: str) -> None:
        super().__init__(F(field), words)

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        """From the cheapest test to the dearest: GLOB only settles what LIKE cannot."""
        column, _ = compiler.compile(self.lhs)
        words, escaped = set(map(_letters, self.rhs)), connection.ops.prep_for_like_query
        params: list[Any] = []

        def any_of(test: str, values: Collection[Any]) -> str:
            params.extend(values)
            return f"({' OR '.join([test] * len(values))})"

        def like(spell: Callable[[str], str]) -> str:
            patterns = [f"%{''.join(map(spell, letters))}%" for letters in words]
            return any_of(f"{column} LIKE %s ESCAPE '\\'", patterns)

        # Any match but a plain one has an accented form of a letter, and so that form's first byte.
        first_bytes = sorted(set().union(*map(_first_bytes, chain(*words))))
        tests = [f"{column} > ''"]
        # An outline such as "tr_mp_l___" turns most texts away at once, but "__r__" would not.
        if first_bytes and all(sum(map(str.isascii, letters)) > 1 for letters in words):
            tests.append(like(lambda forms: escaped(forms[0]) if forms.isascii() else "_"))
        matches = like(lambda forms: escaped(min(forms)))
        if first_bytes:
            blob, glob = f"CAST({column} AS BLOB)", f"{column} GLOB %s"
            has_byte = any_of(f"instr({blob}, %s)", first_bytes)
            may_fit = any_of(glob, [each for letters in words for each in _rough_globs(letters)])
            fits = any_of(glob, list(map(_glob, words)))
            matches += (
                f" OR length({column}) < length({blob}) AND {has_byte} AND {may_fit} AND {fits}"
            )
        return f"({' AND '.join(tests)} AND ({matches}))", params

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, _ = compiler.compile(self.lhs)
        return f"{column} ~ %s", ["|".join(map(pattern, self.rhs))]


def contains_any(fields: Collection[str], words: Collection[str]) -> Q:
    return Q(*(Contains(field, *words) for field in fields if words), _connector=Q.OR)


def pattern(word: str) -> str:
    """The same match as a regular expression."""
    return "".join(f"[{re.escape(forms)}]" for forms in _letters(word))


@lru_cache(maxsize=256)
def _first_bytes(forms: str) -> frozenset[bytes]:
    return frozenset(form.encode()[:1] for form in forms if not form.isascii())


def _glob(letters: Sequence[str]) -> str:
    sets = (forms if len(forms) == 1 and forms not in "*?[" else f"[{forms}]" for forms in letters)
    return f"*{''.join(sets)}*"


def _rough_globs(letters: Sequence[str]) -> list[str]:
    """Every match fits one of these, which are quicker.

    GLOB leaps to a plain first letter, but reads through a first set at every place in the text.
    """
    starts = list(letters[0]) if len(letters[0]) <= 4 else [_as_range(letters[0])]
    return [_glob([start, *map(_as_range, letters[1:])]) for start in starts]


@lru_cache(maxsize=256)
def _as_range(forms: str) -> str:
    """From the lowest accented form to the highest, with whatever lies between them."""
    plain, accented = (sorted(f for f in forms if f.isascii() == kind) for kind in (True, False))
    return f"{''.join(plain)}{accented[0]}-{accented[-1]}" if accented else forms


def _letters(word: str) -> tuple[str, ...]:
    composed = unicodedata.normalize("NFC", word)
    return tuple(_forms().get(letter) or _cases(letter) for letter in composed)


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
