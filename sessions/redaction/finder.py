"""Finds the names and student IDs of known children in a text."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import cache, cached_property, lru_cache
from itertools import combinations

from sessions.redaction.everyday import ALSO_NAMES, COMMON, GRAMMAR, HELPING_VERBS, NOT_NAMES
from sessions.redaction.finds import Doubt, Find
from sessions.redaction.student_ids import ids_of, last_digits, possible_ids
from sessions.redaction.words import Word, folded_words, words_in
from sessions.roster.models import Child

# What a finder reads of a child.
NAME_FIELDS = ("name", "nicknames", "legal_name", "student_id")
# These belong to a full name, but name nobody on their own.
_PARTICLES = {"bin", "da", "de", "del", "der", "di", "el", "la", "los", "the", "van", "von"}
_PARTICLES |= {"ii", "iii", "iv", "jr", "sr"}
_WITHIN_A_NAME = re.compile(r"[ \u00a0\-‐‑'’ʼʻ.]{0,2}")
# Not an apostrophe: "Andre" is not "D'Andre".
_BETWEEN_PARTS = re.compile(r"[\s\-‐‑–,;/&+()._]+")
_BETWEEN_NICKNAMES = re.compile(r"[,;/&]|\s(?:or|and)\s")
_BARE_APOSTROPHE = re.compile(r"['’](?!\w)")
_OPEN_QUOTE = re.compile(r"(?<!\w)['‘][^'’]*$")
_NEGATED = re.compile(r"(?<=[nN])['’][tT]\b")
# The "(2)" of a namesake's label. A period belongs to the name only in "Sam B. (2)".
_NUMBER = re.compile(r"(?:(?<=\b\w)\.|(?<=\b[JjSs]r)\.)?[ \u00a0]{0,2}\( ?(\d{1,2}) ?\)(s\b)?")
_NEAR_MISS_LENGTHS = range(3, 21)
_MOST_WORDS_IN_A_SURNAME = 5

Spelling = tuple[str, ...]
# A child, and what one group's pages call them.
Label = tuple[Child, str]


class _Whose(Enum):
    OTHER = auto()
    OWN = auto()
    BOTH = auto()


class NameFinder:
    """Finds the names and IDs of `peers`, and those of `strangers` that are not also `own`.

    A label such as "Sam (2)" says which of two namesakes is meant. Each group numbers its own, so
    `far_labels` (other groups') are used only for a label that is not in `labels`. A label that
    belongs both to a sought child and to another is found.
    """

    def __init__(
        self,
        peers: Collection[Child],
        own: Collection[Child] = (),
        strangers: Collection[Child] = (),
        labels: Iterable[Label] = (),
        far_labels: Iterable[Label] = (),
    ) -> None:
        sought = {child.pk for child in [*peers, *strangers]} - {child.pk for child in own}
        self._labels = _bearers(far_labels, sought) | _bearers(labels, sought)
        own_spellings = _spellings(own)
        self._names = dict.fromkeys(_spellings(strangers), _Whose.OTHER)
        self._names |= dict.fromkeys(own_spellings, _Whose.OWN)
        self._peers = _spellings(peers)
        for spelling in self._peers:
            self._names[spelling] = _Whose.BOTH if spelling in own_spellings else _Whose.OTHER
        self._called = {word for child in [*peers, *strangers] for word in _called(child)}
        self._ids = ids_of([*peers, *strangers]) - ids_of(own)
        self._is_near = cache(self._is_near_a_name)
        self._longest = max(map(len, self._names), default=0)
        self._first_words = {name[0] + ending for name in self._names for ending in ("", "s")}

    def find(self, text: str, *, near_misses: bool = False) -> list[Find]:
        matches = self._matches(text, near_misses=near_misses)
        finds = [find for whose, find in matches if whose is not _Whose.OWN]
        if not self._ids:
            return finds
        ids = (each for each in possible_ids(text) if each.folded in self._ids)
        finds += (Find(start, end, text[start:end]) for _, start, end in ids)
        return _joined(text, finds)

    def knows(self, word: str) -> bool:
        """Return whether this folded word is a name of any of the children, sought or not."""
        return word in self._first_words and (
            (word,) in self._names or (word.removesuffix("s"),) in self._names
        )

    def is_a_peers(self, find: Find) -> bool:
        return _spell(find.name) in self._peers

    def own_labels(self, text: str) -> list[Find]:
        own = (find for whose, find in self._matches(text) if whose is _Whose.OWN)
        return [find for find in own if _NUMBER.search(find.text)]

    def _matches(self, text: str, *, near_misses: bool = False) -> Iterator[tuple[_Whose, Find]]:
        if not near_misses and self._first_words.isdisjoint(folded_words(text)):
            return
        words, covered = words_in(text), 0
        for index, word in enumerate(words):
            if word.start < covered or _NEGATED.match(text, word.end):
                continue
            if word.folded in self._first_words:
                if match := self._longest_name(text, words[index : index + self._longest]):
                    covered = match[1].end
                    yield match
            elif near_misses and self._is_near(word.folded, text[word.start].isupper()):
                written = text[word.start : word.end]
                yield _Whose.OTHER, Find(word.start, word.end, written, doubt=Doubt.WORD)

    def _doubt(self, text: str, find: Find) -> Doubt | None:
        """Return why this name may be just a word, or None if it is taken to be the child.

        It is in doubt as grammar ("we will"), where it reads as a word ("a chance", "May 5"), and
        as an everyday word that nobody is called ("little", with an Ana Little) or with an ending.
        """
        word = find.word
        if word not in ALSO_NAMES:
            return None
        is_called = word in self._called and word not in GRAMMAR and not find.possessive
        is_by_place = word in HELPING_VERBS and not find.possessive
        if find.reads_as_a_word(text):
            return Doubt.PLACE if is_called or is_by_place else Doubt.WORD
        if find.has_a_names_capital(text):
            return None
        if is_by_place:
            return None if find.is_a_subject(text) else Doubt.PLACE
        is_a_subject = find.text.istitle() and find.is_a_subject(text)
        is_a_name = is_called or (is_a_subject and word not in GRAMMAR and word not in NOT_NAMES)
        return None if is_a_name else Doubt.WORD

    def _is_near_a_name(self, word: str, capitalized: bool) -> bool:
        """Return whether the word is one letter away from what a sought child is called.

        The test is stricter for a short or lower-case word, which is usually just a word.
        """
        if len(word) not in _NEAR_MISS_LENGTHS or word in COMMON:
            return False
        return any(
            max(len(name), len(word)) >= (4 if capitalized else 5)
            for form in _shortened(word)
            for name in self._by_shortened.get(form, ())
            if (capitalized or name[0] == word[0]) and _differ_in_one_place(name, word)
        )

    @cached_property
    def _by_shortened(self) -> dict[str, list[str]]:
        """Index the names by each form that lacks at most one letter.

        Two words that differ in one place share such a form.
        """
        names = defaultdict(list)
        for (name, *more), whose in self._names.items():
            is_a_first_name = not more and name in self._called
            if is_a_first_name and whose is _Whose.OTHER and len(name) in _NEAR_MISS_LENGTHS:
                for form in _shortened(name):
                    names[form].append(name)
        return names

    def _longest_name(self, text: str, words: list[Word]) -> tuple[_Whose, Find] | None:
        run = _run_together(text, words)
        for length in range(len(run), 0, -1):
            spelling = tuple(word.folded for word in run[:length])
            start, end = run[0].start, run[length - 1].end
            if label := self._label(text, spelling, start, end):
                return label
            if whose := self._names.get(spelling):
                possessive = _has_bare_apostrophe(text, start, end)
                end += possessive
            elif whose := self._names.get((*spelling[:-1], spelling[-1].removesuffix("s"))):
                possessive = True
            else:
                continue
            shared, bare = whose is _Whose.BOTH, end - start - possessive
            find = Find(start, end, text[start:end], possessive, shared, name_length=bare)
            return whose, replace(find, doubt=self._doubt(text, find))
        return None

    def _label(
        self, text: str, spelling: Spelling, start: int, end: int
    ) -> tuple[_Whose, Find] | None:
        if spelling not in self._names or not (number := _NUMBER.match(text, end)):
            return None
        whose = self._labels.get((spelling, int(number[1])))
        if whose is None and self._names[spelling] is not _Whose.BOTH:
            return None  # Nobody shares the name, so the number is an age or a score.
        # A number that nobody bears now, as after a renaming, may have been the peer's.
        label = text[start : number.end()]
        find = Find(start, number.end(), label, bool(number[2]), name_length=end - start)
        return whose or _Whose.OTHER, find


class NamePrefilter:
    """Quickly picks, from many children, the few whom a text could name."""

    def __init__(self, children: Iterable[Child]) -> None:
        self._by_word = defaultdict(list)
        for child in children:
            for word in {spelling[0] for spelling in _spellings([child])} | ids_of([child]):
                self._by_word[word].append(child)

    def maybe_in(self, text: str) -> list[Child]:
        words = {form for word in folded_words(text) for form in (word, word.removesuffix("s"))}
        words |= {each.folded for each in possible_ids(text)}
        return [child for word in words for child in self._by_word.get(word, ())]


def find_names(text: str, children: Collection[Child]) -> list[Find]:
    return NameFinder(children).find(text)


def words_to_sift_by(children: Collection[Child]) -> set[str]:
    """Return words for `matching.Contains`, one of which is in any text that names them."""
    names = " ".join(f"{child.name} {child.nicknames} {child.legal_name}" for child in children)
    words = {form for w in words_in(names) for form in (w.folded, names[w.start : w.end].lower())}
    # An initial, as in "Sam T.", would let nearly everything through.
    return {word for word in words if len(word) > 1 or not word.isascii()} | last_digits(children)


@lru_cache(maxsize=8192)
def _shortened(word: str) -> frozenset[str]:
    return frozenset(word[:index] + word[index + 1 :] for index in range(len(word) + 1))


def _differ_in_one_place(one: str, other: str) -> bool:
    """Return whether one letter was added, dropped or changed, or two neighbors swapped."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    swapped = other[1::-1] + other[2:]
    return one[1:] in (other, other[1:]) or one in (other[1:], swapped)


def _joined(text: str, finds: list[Find]) -> list[Find]:
    """Merge finds that overlap, as when the letters of the ID "AL4411" are also a name."""
    joined: list[Find] = []
    for find in sorted(finds, key=lambda find: find.start):
        if not joined or joined[-1].end <= find.start:
            joined.append(find)
        elif joined[-1].end < find.end:
            start = joined[-1].start
            joined[-1] = Find(start, find.end, text[start : find.end])
    return joined


def _run_together(text: str, words: list[Word]) -> list[Word]:
    """Return the leading words that only spaces, hyphens, periods or apostrophes separate."""
    for index in range(1, len(words)):
        if not _WITHIN_A_NAME.fullmatch(text[words[index - 1].end : words[index].start]):
            return words[:index]
    return words


def _has_bare_apostrophe(text: str, start: int, end: int) -> bool:
    return bool(
        text[end - 1] in "sS"
        and _BARE_APOSTROPHE.match(text, end)
        and not _OPEN_QUOTE.search(text[max(0, start - 200) : start])
    )


def _bearers(labels: Iterable[Label], sought: set[int]) -> dict[tuple[Spelling, int], _Whose]:
    """Return whose each numbered label is, by its spelling and number."""
    bearers: dict[tuple[Spelling, int], _Whose] = {}
    # Those who are sought come last, so that they win a label that two children bear.
    for child, label in sorted(labels, key=lambda each: each[0].pk in sought):
        whose = _Whose.OTHER if child.pk in sought else _Whose.OWN
        for number, _ in _NUMBER.findall(label):
            bearers |= {(spelling, int(number)): whose for spelling in _spellings([child])}
    return bearers


def _called(child: Child) -> list[str]:
    """Return the words that a child goes by: their first name and their nicknames."""
    return [*folded_words(child.name)[:1], *folded_words(child.nicknames)]


def _spellings(children: Iterable[Child]) -> set[Spelling]:
    return set().union(*(_spellings_of(c.name, c.nicknames, c.legal_name) for c in children))


@lru_cache(maxsize=4096)
def _spellings_of(name: str, nicknames: str, legal_name: str) -> frozenset[Spelling]:
    """Return each name, part of a name and nickname, both as written and run together.

    Any first name may stand before a surname, so that "Bobby Smith" is one peer and not two.
    """
    wholes, called = (name, legal_name), _BETWEEN_NICKNAMES.split(nicknames)
    parts = {_spell(p) for whole in wholes for p in [*whole.split(), *_BETWEEN_PARTS.split(whole)]}
    spellings = {part for part in parts if _names_somebody("".join(part))}
    spellings |= {_spell(whole) for whole in [*wholes, *called]} - {()}
    spellings |= {("".join(spelling),) for spelling in spellings}
    firsts = {_spell(each) for each in [name, *name.split()[:1], *legal_name.split()[:1], *called]}
    surnames = {surname for whole in wholes for surname in _surnames(whole)}
    return frozenset(spellings | {first + last for first in firsts if first for last in surnames})


def _surnames(whole: str) -> Iterator[Spelling]:
    """Yield each run of a name's later words that could follow a first name.

    A run does not end on an everyday middle name: for Ana May Lopez, "Ana may go" has only "Ana".
    """
    words = _spell(" ".join(whole.split()[1:]))[-_MOST_WORDS_IN_A_SURNAME:]
    for start, end in combinations(range(len(words) + 1), 2):
        last = words[end - 1]
        if end == len(words) or (_names_somebody(last) and last not in ALSO_NAMES):
            yield words[start:end]


def _names_somebody(part: str) -> bool:
    return len(part) > 1 and part not in _PARTICLES


def _spell(name: str) -> Spelling:
    return tuple(folded_words(name))
