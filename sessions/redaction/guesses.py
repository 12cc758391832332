"""Finds words that look like the name of a child whom the reader does not know.

Most classmates are on nobody's caseload. Every find here is a doubt, for the adult to decide.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from sessions.redaction.everyday import ALSO_NAMES, COMMON, GRAMMAR, NOT_NAMES, SHORT_TITLES, TITLES
from sessions.redaction.finder import NameFinder
from sessions.redaction.finds import Doubt, Find
from sessions.redaction.first_names import FIRST_NAMES
from sessions.redaction.words import Word, folded, words_in

_WITHIN_A_NAME = re.compile(r"[ \-'’]")
_NO_NAMES_ENDING = ("ed", "ing", "tly", "lly", "tion", "sion", "ness", "ment", "ity", "ship")


def guess_names(
    text: str, finder: NameFinder, known: Collection[str], came_up: Callable[[str], bool]
) -> list[Find]:
    """Return the words that look like names, other than `finder`'s and the `known` ones.

    They are first names in any case, words with a name's capital, and words that `came_up`
    before. Neighbors are joined, so that "Tyler Brown" is one find.
    """
    finds: list[Find] = []
    for before, word in _with_the_one_before(text):
        find = Find(word.start, word.end, text[word.start : word.end], doubt=Doubt.WORD)
        if find.text.endswith("s") and _is_a_first_name_with_an_ending(word.folded):
            find = replace(find, possessive=True, name_length=len(find.text) - 1)
        is_an_adults = word.folded in known or _is_a_title(before)
        if finder.knows(word.folded) or not (
            came_up(find.name) or (not is_an_adults and _looks_like_a_name(text, find, word.folded))
        ):
            continue
        if finds and _continues(text, finds[-1], find):
            start = finds.pop().start
            find = Find(start, find.end, text[start : find.end], doubt=Doubt.WORD)
        finds.append(find)
    return finds


def words_of_adults(names: Iterable[str]) -> set[str]:
    """Return the folded words of grown-ups' names that need raise no doubt.

    That leaves out the "Theo" of "Theo's mom", and the "Jackson" of "Mr. Jackson", which without
    its title is more likely a classmate.
    """
    return {
        word.folded
        for name in names
        for word in words_in(name)
        if not Find(word.start, word.end, word.folded).says_whose(name)
        and (word.start == 0 or word.folded not in FIRST_NAMES)
    }


def _with_the_one_before(text: str) -> Iterator[tuple[str, Word]]:
    """Yield each word, with the word that stands right before it in its sentence, if one does."""
    last = Word("", 0, 0)
    for word in words_in(text):
        between = text[last.end : word.start]
        is_next = between == " " or (between in (".", ". ") and last.folded in SHORT_TITLES)
        yield text[last.start : last.end] if is_next else "", word
        last = word


def _is_a_title(word: str) -> bool:
    """Return whether a grown-up's name follows: "Coach Tyler", but not "I miss Tyler"."""
    return folded(word) in (TITLES if word.istitle() else SHORT_TITLES)


def _is_a_first_name_with_an_ending(word: str) -> bool:
    return word not in FIRST_NAMES and word not in COMMON and word[:-1] in FIRST_NAMES


def _looks_like_a_name(text: str, find: Find, word: str) -> bool:
    if word in FIRST_NAMES or find.possessive:
        return True
    if not find.text[0].isupper() or len(word) < 2:
        return False
    if word in NOT_NAMES or word.removesuffix("s") in NOT_NAMES or word in GRAMMAR:
        return False
    if find.reads_as_a_word(text) or (word in COMMON and word not in ALSO_NAMES):
        return False
    if find.has_a_names_capital(text):
        return True
    return find.is_a_subject(text) and not word.endswith(_NO_NAMES_ENDING)


def _continues(text: str, first: Find, second: Find) -> bool:
    """Return whether two finds are one name. In "tyler emma jake", each is a child."""
    is_joined = _WITHIN_A_NAME.fullmatch(text, first.end, second.start)
    return bool(is_joined) and second.text[0].isupper() and not first.possessive
