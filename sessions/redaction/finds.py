"""One name in a text: what its surroundings say about it, and how it is replaced."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sessions.redaction.everyday import AFTER_A_NAME, ALSO_NAMES
from sessions.redaction.first_names import FIRST_NAMES
from sessions.redaction.student_ids import is_an_id
from sessions.redaction.words import folded_words

A_PEER = {"en": "a peer", "es": "otro estudiante"}
# What a copy shows in place of a doubt that nobody has decided.
UNDECIDED = "[?]"
_SENTENCE_START = re.compile(r"(?:^|[.!?]\s|\n)[\s\"“‘(¿¡]*$")
# A capital here says nothing: it opens a sentence, a quote or an item of a list.
_CAPITAL_EXPECTED = re.compile(r"(?:^|[.!?…:;\n\"“‘(¿¡•*—–]|\s['-])[\W\d_]*$")
_NEXT_WORD = re.compile(r"(['’]s\b)| (\w+)")
_OF = re.compile(r"\b(?:of|de|for) $|\($", re.IGNORECASE)
_LOOK_BACK = 8

# A name, between what stands before and after it.
Excerpt = tuple[str, str, str]


class Doubt(StrEnum):
    """Why somebody has to say whether a find is a child. The values are part of stored keys."""

    # "Will", "may" or "can". One sentence can hold both meanings, so each place is decided.
    HELPING_VERB = "everyday"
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
    def may_be_a_word(self) -> bool:
        """Return whether it is in doubt, or is an everyday word in lower case, such as "hope".

        In a text for everybody, such as a card or a letter, it is then taken to be the word.
        """
        word = " ".join(folded_words(self.name))
        is_everyday = self.text.islower() and word in ALSO_NAMES and word not in FIRST_NAMES
        return is_everyday or self.doubt is not None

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
        is_a_verb = word in AFTER_A_NAME or (word.endswith("ed") and not word.endswith("eed"))
        return bool(after[1]) or (is_a_verb and self.text.istitle())

    def says_whose(self, text: str) -> bool:
        """Return whether it says whose somebody is: "Theo's mother", "aide (Theo)"."""
        before, after = text[: self.start], text[self.end :]
        return self.possessive or after.startswith(("'", "’")) or bool(_OF.search(before))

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
