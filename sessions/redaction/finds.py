"""One name in a text: what its surroundings say about it, and how it is replaced."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sessions.redaction.everyday import ALSO_NAMES, DEEDS, HELPING_VERBS, PLAIN_DEEDS
from sessions.redaction.student_ids import is_an_id
from sessions.redaction.words import folded_words

A_PEER = {"en": "a peer", "es": "otro estudiante"}
# What a copy shows in place of a doubt that nobody has decided.
UNDECIDED = "[?]"
_SENTENCE_START = re.compile(r"(?:^|[.!?]\s|\n)[\s\"“‘(¿¡]*$")
# A capital here says nothing: it opens a sentence, a quote or an item of a list.
_CAPITAL_EXPECTED = re.compile(r"(?:^|[.!?…:;\n\"“‘(¿¡•*—–]|\s['-])[\W\d_]*$")
_NEXT_WORD = re.compile(r"(['’]s\b|, (?:a|her|his|my|who)\b)| (\w+)")
_OPENS_A_CLAUSE = re.compile(r" (?:i|you|your|he|she|it|we|they|the|a|an|this|there)\b", re.I)
_BEFORE_A_WORD = re.compile(r"\b(?:a|an|the|i|we|my|your|no|some) $", re.IGNORECASE)
_MONTHS = ("april", "may", "june", "august")
_BEFORE_A_MONTH = re.compile(r"\b(?:in|since|until|through|last|next|early|late|mid)[ -]$", re.I)
_DAY_OF_MONTH = re.compile(r" \d")
_OF = re.compile(r"\b(?:of|de|for) $|\($", re.IGNORECASE)
_WHOSE = re.compile(r"['’]| (?:step|grand)?(?:mom|mother|ma|dad|father|pa|aunt|uncle|aide)\b", re.I)
_LOOK_BACK = 10

# A name, between what stands before and after it.
Excerpt = tuple[str, str, str]


class Doubt(StrEnum):
    """Why somebody has to say whether a find is a child. The values are part of stored keys."""

    # One sentence can hold both meanings, as with "will", so each place is decided.
    PLACE = "everyday"
    # Any other word that could be a name. It is decided once, wherever it stands.
    WORD = "word"


@dataclass(frozen=True)
class Find:
    """One name in a text, and where it stands."""

    start: int
    end: int
    text: str
    # Written as "Theos" or "James'". An ordinary "'s" stays outside the find.
    possessive: bool = False
    # The child whose record this is has the same name.
    namesake: bool = False
    doubt: Doubt | None = None
    # How much of `text` is the name, where an ending or a label's number follows it.
    name_length: int | None = None

    @property
    def name(self) -> str:
        return self.text[: self.name_length]

    @property
    def word(self) -> str:
        """The name without case or accents."""
        return " ".join(folded_words(self.name))

    def may_be_a_word(self, text: str) -> bool:
        """Return whether it is no name in a text for everybody, such as a card or a letter.

        That is a near miss, and an everyday word in lower case or as in "Will you come?"
        """
        if self.word not in ALSO_NAMES:
            return self.doubt is not None
        opens_a_clause = _OPENS_A_CLAUSE.match(text, self.end) and not self.has_a_names_capital(
            text
        )
        return self.text.islower() or bool(opens_a_clause) or self.reads_as_a_word(text)

    def reads_as_a_word(self, text: str) -> bool:
        """Return whether its neighbors make a word of it: "a chance", "i hope", "on May 5"."""
        before = text[max(0, self.start - _LOOK_BACK) : self.start]
        if self.word in _MONTHS and (
            _BEFORE_A_MONTH.search(before) or _DAY_OF_MONTH.match(text, self.end)
        ):
            return True
        return self.text.islower() and bool(_BEFORE_A_WORD.search(before))

    def has_a_names_capital(self, text: str) -> bool:
        """Return whether it has a capital where only a name would: "with Will"."""
        if not self.text[0].isupper() or self.text.isupper():
            return False
        start = max(0, self.start - _LOOK_BACK)
        return not _CAPITAL_EXPECTED.search(("x" if start else "") + text[start : self.start])

    def is_a_subject(self, text: str) -> bool:
        """Return whether it reads as somebody who has or does something: "Will kicked me"."""
        if not (after := _NEXT_WORD.match(text, self.end)):
            return False
        word = after[2] or ""
        is_a_verb = word in DEEDS or (word.endswith("ed") and not word.endswith("eed"))
        is_a_verb |= word in PLAIN_DEEDS and self.word not in HELPING_VERBS
        return bool(after[1]) or (is_a_verb and self.text.istitle())

    def says_whose(self, text: str) -> bool:
        """Return whether it says whose somebody is: "Theo's mother", "aide (Theo)"."""
        before = text[max(0, self.start - _LOOK_BACK) : self.start]
        return self.possessive or bool(_WHOSE.match(text, self.end) or _OF.search(before))

    def may_be_an_adult(self, text: str) -> bool:
        """Return whether it could be the adult's own name, in a text that names an adult."""
        return not (self.says_whose(text) or is_an_id(self.name))

    def excerpt(self, text: str, reach: int) -> Excerpt:
        """Return it with the whole words within `reach` characters before and after it."""
        start, end = max(0, self.start - reach), self.end + reach
        before, after = text[start : self.start], text[self.end : end]
        return (
            "…" + before.split(" ", 1)[-1] if start else before,
            self.text,
            after.rsplit(" ", 1)[0] + "…" if end < len(text) else after,
        )


def language_of_field(name: str) -> str:
    return "es" if name.endswith("_es") else "en"


def replace(
    text: str, finds: Sequence[Find], language: str = "en", undecided: Sequence[Find] = ()
) -> str:
    """Return the text with "a peer" for each of `finds`, and a blank for each of `undecided`."""
    changes = [(find, _a_peer(text, find, language)) for find in finds]
    changes += [(find, UNDECIDED) for find in undecided]
    pieces, done = [], 0
    for find, words in sorted(changes, key=lambda change: change[0].start):
        pieces += [text[done : find.start], words]
        done = find.end
    return "".join([*pieces, text[done:]])


def _a_peer(text: str, find: Find, language: str) -> str:
    opens_sentence = _SENTENCE_START.search(text[max(0, find.start - _LOOK_BACK) : find.start])
    peer = A_PEER[language].capitalize() if opens_sentence else A_PEER[language]
    return f"{peer}’s" if find.possessive and language == "en" else peer
