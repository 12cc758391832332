"""Replaces the names in a document, and lists each find for the facilitator to confirm.

Matching misfires on words such as "Will", so any find can be overruled.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from sessions.redaction.finder import Find, NameFinder, replace

CONTEXT_LENGTH = 40


class Doubt(StrEnum):
    """Why a find is only pointed out, and stays unless the facilitator says otherwise."""

    OWN = "own"
    EVERYDAY = "everyday"
    NEAR_MISS = "near-miss"
    ADULT = "adult"


@dataclass(frozen=True)
class Finding:
    """A find as the facilitator sees it.

    Its key is made from its neighboring words, so a decision survives edits elsewhere, and
    lapses rather than moving to another find. A key is a hash that a guess would match, so
    erasing a child drops every stored key whose words no longer stand in a text.
    """

    key: str
    spelling_key: str
    before: str
    text: str
    after: str
    name: str
    doubt: Doubt | None
    overruled: bool

    @property
    def is_replaced(self) -> bool:
        return self.overruled == bool(self.doubt)


class NameCheck:
    """Cleans the texts of one document, and remembers what it found in them."""

    def __init__(self, finder: NameFinder, overruled: Collection[str] = ()) -> None:
        self.finder = finder
        self.overruled = set(overruled)
        self._findings: dict[str, Finding] = {}

    @property
    def findings(self) -> list[Finding]:
        return list(self._findings.values())

    @property
    def by_spelling(self) -> dict[str, list[Finding]]:
        grouped = defaultdict(list)
        for finding in self._findings.values():
            grouped[finding.spelling_key].append(finding)
        return dict(grouped)

    @property
    def keys(self) -> set[str]:
        return {key for found in self.findings for key in (found.key, found.spelling_key)}

    def clean(
        self,
        text: str,
        language: str = "en",
        *,
        about_child: bool = False,
        names_an_adult: bool = False,
        guests: Collection[str] = (),
        settled: Collection[str] = (),
    ) -> str:
        """Return the text with "a peer" for other children's names, and record each find.

        In text `about_child`, a name that they share with a peer is taken to be theirs. `settled`
        holds the keys of finds that were decided earlier, which are left alone.
        """
        doomed = []
        for find in self.finder.find(text, near_misses=True):
            doubt = _doubt(text, find, about_child, names_an_adult)
            if not doubt and any(self._is_the_guest(guest, text, find) for guest in guests):
                doubt = Doubt.ADULT
            finding = self._finding(text, find, doubt)
            # Some signed notes hold the key of an everyday word without its doubt.
            if finding.key in settled or (settled and self._finding(text, find).key in settled):
                continue
            self._findings.setdefault(finding.key, finding)
            if finding.is_replaced:
                doomed.append(find)
        return replace(text, doomed, language)

    def own_label_keys(self, text: str) -> list[str]:
        """Return the keys of the child's own labels, such as "Sam (2)", in this text.

        Signing settles them, in case a renumbering later gives the label to another child.
        """
        return [self._finding(text, find).key for find in self.finder.own_labels(text)]

    def _is_the_guest(self, guest: str, text: str, find: Find) -> bool:
        """Return whether the find is this guest's name and not a child's.

        It is a child's if the guest is "Theo's mom", or is just "Maria" and the group has a Maria.
        """
        if any(inner.says_whose(guest) for inner in self.finder.find(guest)):
            return False
        if len(guest) == len(find.name) and self.finder.is_a_peers(find):
            return False
        return any(
            place.start() <= find.start <= place.end() - len(find.name)
            for place in re.finditer(re.escape(guest), text, re.IGNORECASE)
        )

    def _finding(self, text: str, find: Find, doubt: Doubt | None = None) -> Finding:
        before = text[max(0, find.start - CONTEXT_LENGTH) : find.start]
        after = text[find.end : find.end + CONTEXT_LENGTH]
        # The doubt is in the key, so that a choice to keep never turns into one to replace.
        # Two doubts are written as booleans, to match the keys that are stored.
        kind = {None: False, Doubt.OWN: True}.get(doubt, str(doubt))
        key = _key(kind, before.split()[-2:], find.text, after.split()[:2])
        spelling_key = _key(kind, find.text)
        shown_before, shown, shown_after = find.excerpt(text, CONTEXT_LENGTH)
        return Finding(
            key=key,
            spelling_key=spelling_key,
            before=shown_before,
            text=shown,
            after=shown_after,
            name=find.name,
            doubt=doubt,
            overruled=key in self.overruled or spelling_key in self.overruled,
        )


def _doubt(text: str, find: Find, about_child: bool, names_an_adult: bool) -> Doubt | None:
    if find.near_miss:
        return Doubt.NEAR_MISS
    if find.is_everyday:
        return Doubt.EVERYDAY
    if about_child and find.namesake:
        return Doubt.OWN
    if names_an_adult and find.may_be_an_adult(text):
        return Doubt.ADULT
    return None


def _key(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]
