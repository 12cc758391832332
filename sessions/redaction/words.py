"""Splits text into words that compare equal whatever their case or accents."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

# Thai, Lao, Korean, Japanese and Chinese put no space after a name, so each sign is a word.
_UNSPACED = "\u0e00-\u0eff\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")
# Unicode does not split these into a letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ʼ": "'", "ʻ": "'"}
)


class Word(NamedTuple):
    folded: str
    start: int
    end: int


def words_in(text: str) -> list[Word]:
    """Return each word without case or accents, and where it stands in the text."""
    if text.isascii():
        return [Word(word[0], *word.span()) for word in _WORD.finditer(text.lower())]
    pieces = [_fold(character) for character in text]
    origins = [index for index, piece in enumerate(pieces) for _ in piece]
    return [
        Word(word[0], origins[word.start()], _end(word.end(), origins, len(text)))
        for word in _WORD.finditer("".join(pieces))
    ]


def folded_words(text: str) -> list[str]:
    """Return the words of `words_in` without their places, which is several times faster."""
    return _WORD.findall(folded(text))


def folded(text: str) -> str:
    return text.lower() if text.isascii() else "".join(map(_fold, text))


def _end(folded_end: int, origins: Sequence[int], length: int) -> int:
    """Return where a word ends in the original text, after any accents on its last letter."""
    following = origins[folded_end] if folded_end < len(origins) else length
    return max(following, origins[folded_end - 1] + 1)


@lru_cache(maxsize=4096)
def _fold(character: str) -> str:
    if unicodedata.category(character).startswith("S"):
        return " "  # "™" would otherwise turn into letters.
    parts = unicodedata.normalize("NFKD", character).casefold().translate(_PLAIN)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Mc", "Cf"))
