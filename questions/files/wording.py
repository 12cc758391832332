"""Small judgments about a piece of text: its bullet, and whether it reads like a card."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar

Item = TypeVar("Item")

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ufffe\uffff]")
_SENTENCE_END = re.compile(r"""[.?!…_？。！؟]["'”’»)\]]*[^\w]{0,4}$""")
_REQUEST = re.compile(
    r"""\W{0,4}(?i:name|tell|show|draw|describe|share|act|imagine|pretend|think|talk|say|move|sing
    |finish|complete|list|explain|teach|invent|(make|take|give|pick|choose)(?=\ (an?|one|us)\b)
    |nombra|cuenta|cuéntanos|dinos|muestra|dibuja|imagina|piensa)\ (?!and\ )[a-z\d]\S*\ \S
    | (?i:(what|who|when|where|why|how|which|if)\S*\ \S+\ .*\b|(do|did|have|are|can|would)\ )
      your?\b[^.!:]*$  # A question that was typed without its mark.
    | I\ [a-z].*:$ | ¡
    """,
    re.VERBOSE,
)
_FOR_THE_ADULT = re.compile(
    r"\b(children|students?|kids|participants|(each|every|a|the|your) child|your class|below"
    r"|these|the following|questions|prompts)\b",
    re.I,
)

_BULLET = (
    r"[•◦▪▫■□●○‣⁃∙·➢➤►▶→✓✔☐☑❑❖◆◇★\uf020-\uf0ff]|\[[ xX]?\]"
    r"|[-–—*+>](?=\s)|[-–*](?=[A-Z¿¡])|-(?=[a-z])"
)
_NUMBER = r"""
      (?i:q|question|card|pregunta|no\.)\s?\#?\d{1,4}\s?[-–—.):]
    | (?i:question|card)\s\#?\d{1,4}(?=\n|$) | Q\d{1,4}(?=\s) | Q:
    | \#?\d{1,4}(?:\.\d{1,2})*(?:\.[)-]|\.(?![\d.])|\s?\)|:(?=\s))
    | \d{1,4}\s?[-–—]\s(?!\d) | [(\[]\d{1,4}[)\]] | \d{1,4}(?:\.\d{1,2})*(?=\t) | [o§](?=\t)
    | \d\ufe0f?\u20e3
"""
MARKER = re.compile(rf"(?:(?:{_BULLET})\s*){{1,2}}|(?:{_NUMBER})\s*", re.VERBOSE)
LETTER = re.compile(r"\(?(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})[.)]\s+")
_BARE_NUMBER = re.compile(r"#?(\d{1,4})\s++(?![a-z])")


def tidy(text: str) -> str:
    """On one line, with single spaces and no invisible characters."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def split_markers(texts: Sequence[str]) -> list[tuple[str, str]]:
    """Each text as (bullet or number, the rest).

    “A. J. is sad” and “#1 Fan” begin like list items, so letters and bare numbers
    count only when the neighbors have them too.
    """
    patterns = [MARKER]
    if len({found[0] for text in texts if (found := LETTER.match(text))}) > 1:
        patterns.append(LETTER)
    numbers = [int(found[1]) for text in texts if (found := _BARE_NUMBER.match(text))]
    steps = [after - before for before, after in pairwise(numbers)]
    if len(numbers) >= min(3, len(texts)) and mostly(steps, lambda step: step == 1):
        patterns.append(_BARE_NUMBER)

    def split(text: str) -> tuple[str, str]:
        found = next(filter(None, (pattern.match(text) for pattern in patterns)), None)
        return (found[0], text[found.end() :]) if found else ("", text)

    return [split(text) for text in texts]


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-12:]))


def asks(text: str) -> bool:
    """A question, a sentence to finish, or something to do."""
    _, mark, rest = text[:1000].replace("？", "?").replace("؟", "?").rpartition("?")
    if (mark and len(rest) < 60) or text.rstrip(".").endswith(("…", "__")) or text.endswith("..."):
        return True
    sentences = re.split(r"(?<=[.?!:]) ", text[:1000])
    return any(map(_REQUEST.match, sentences)) and not is_for_the_adult(text)


def is_for_the_adult(text: str) -> bool:
    """Whether it speaks about the children or about the list."""
    return bool(_FOR_THE_ADULT.search(text[:1000]))


def reads_like_label(text: str) -> bool:
    """Short and not a sentence: a topic, a title or a column's name."""
    is_short = len(text) <= 60 and len(text.split()) <= 7
    return is_short and any(map(str.isalpha, text)) and not ends_sentence(text)


def quoted(text: str) -> str:
    """Enough of the text to find it again."""
    text = tidy(text[:200])
    return f"“{text}”" if len(text) <= 60 else f"“{text[:57]}…”"


def mostly(items: Sequence[Item], test: Callable[[Item], object]) -> bool:
    return bool(items) and sum(bool(test(item)) for item in items) >= 0.6 * len(items)
