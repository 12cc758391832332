"""Finds words that look like the name of a child whom the reader does not know.

Most classmates are on nobody's caseload. Every find here is a doubt, for the adult to decide.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from sessions.redaction.everyday import ALSO_NAMES, COMMON, GRAMMAR, NOT_NAMES, TITLES
from sessions.redaction.finder import NameFinder
from sessions.redaction.finds import Doubt, Find
from sessions.redaction.first_names import FIRST_NAMES
from sessions.redaction.words import Word, words_in

_AFTER_A_TITLE = re.compile(r"\.? ?")
_WITHIN_A_NAME = re.compile(r"[ \-'’]")
_MONTHS = {"april", "may", "june", "august"}
_DAY_OF_MONTH = re.compile(r" \d")
_BEFORE_A_MONTH = {"in", "since", "until", "by", "last", "next", "early", "late"}


def guess_names(
    text: str, finder: NameFinder, known: Collection[str], was_a_child: Callable[[str], bool]
) -> list[Find]:
    """Return the words that look like names, other than `finder`'s and the `known` ones.

    They are first names in any case, words with a name's capital, and words that `was_a_child`
    remembers. Neighbors are joined, so that "Tyler Brown" is one find.
    """
    finds: list[Find] = []
    for before, word in _with_the_one_before(text):
        find = Find(word.start, word.end, text[word.start : word.end], doubt=Doubt.WORD)
        if find.text.endswith("s") and _is_a_first_name_with_an_ending(word.folded):
            find = replace(find, possessive=True, name_length=len(find.text) - 1)
        if finder.knows(word.folded) or not (
            was_a_child(find.name)
            or (word.folded not in known and _looks_like_a_name(text, find, before, word.folded))
        ):
            continue
        if finds and _continues(text, finds[-1], find):
            start = finds.pop().start
            find = Find(start, find.end, text[start : find.end], doubt=Doubt.WORD)
        finds.append(find)
    return finds


def words_of_adults(names: Iterable[str]) -> set[str]:
    """Return the folded words of grown-ups' names, without the "Theo" of "Theo's mom"."""
    return {
        word.folded
        for name in names
        for word in words_in(name)
        if not Find(word.start, word.end, word.folded).says_whose(name)
    }


def _with_the_one_before(text: str) -> Iterator[tuple[str, Word]]:
    """Yield each word, with the folded word that stands right before it, if one does."""
    last = Word("", 0, 0)
    for word in words_in(text):
        is_next = _AFTER_A_TITLE.fullmatch(text, last.end, word.start)
        # "I told my aunt. Tyler laughed": only a short title ends in a period.
        ends_sentence = text[last.end : last.end + 1] == "." and not _is_abbreviated(last.folded)
        yield last.folded if is_next and not ends_sentence else "", word
        last = word


def _is_abbreviated(title: str) -> bool:
    return title in ("mr", "mrs", "ms", "mx", "dr", "sr", "sra", "srta")


def _is_a_first_name_with_an_ending(word: str) -> bool:
    return word not in FIRST_NAMES and word not in COMMON and word[:-1] in FIRST_NAMES


def _looks_like_a_name(text: str, find: Find, before: str, word: str) -> bool:
    # Not "i told the nurse tyler hit me": after a title, a grown-up's name has a capital.
    if before in TITLES and (find.text[0].isupper() or _is_abbreviated(before)):
        return False
    if word in FIRST_NAMES or find.possessive:
        return True
    if not find.text[0].isupper() or len(word) < 2:
        return False
    if word in NOT_NAMES or word.removesuffix("s") in NOT_NAMES or word in GRAMMAR:
        return False
    if word in _MONTHS and (before in _BEFORE_A_MONTH or _DAY_OF_MONTH.match(text, find.end)):
        return False
    if word in COMMON and word not in ALSO_NAMES:
        return False
    if find.has_a_names_capital(text):
        return True
    return find.is_a_subject(text) and not word.endswith(("ed", "ing", "tly", "lly", "tion"))


def _continues(text: str, first: Find, second: Find) -> bool:
    """Return whether two finds are one name. In "tyler emma jake", each is a child."""
    is_joined = _WITHIN_A_NAME.fullmatch(text, first.end, second.start)
    return bool(is_joined) and second.text[0].isupper() and not first.possessive
