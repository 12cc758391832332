"""When two cards are the same question: one is a copy of the other, or they read alike.

Everybody has their own copy of a starter deck, so what a group has met or left out cannot go by
a card's id alone. Each card has marks instead, and cards that share one are the same question.
"""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from functools import cached_property

from django.db.models import Q

from questions.cards import fingerprint
from questions.models import Question

NO_TOPIC = "No topic"

Mark = Hashable


@dataclass(frozen=True)
class Candidate:
    """The fields of a card that are needed to choose it."""

    id: int
    depth: int
    belongs_on: str
    original_id: int | None = None
    deck_id: int = 0
    topic: str = ""
    text: str = ""
    choices: str = ""
    ages: str = ""
    picture: str = ""

    @property
    def topic_name(self) -> str:
        return self.topic or NO_TOPIC

    def has_topic(self, name: str) -> bool:
        return self.topic_name.casefold() == name.casefold()

    @cached_property
    def words(self) -> tuple[str, str, str]:
        """The text, choices and picture, since “Which would you pick?” can be many cards."""
        return fingerprint(self.text), fingerprint(self.choices), self.picture

    @cached_property
    def marks(self) -> frozenset[Mark]:
        return frozenset([self.id, self.original_id or self.id, self.words])

    @cached_property
    def traces(self) -> tuple[Mark, ...]:
        """The marks to look for in a history, where a deleted card has left only its wording."""
        return *self.marks, self.words[0]


FIELDS = [field.name for field in fields(Candidate)]


def load(ids: Collection[int], deck_ids: Collection[int] = ()) -> dict[int, Candidate]:
    """Return those of these cards that still exist and all of these decks', by id."""
    cards = Question.objects.filter(Q(pk__in=ids) | Q(deck__in=deck_ids))
    return {row[0]: Candidate(*row) for row in cards.values_list(*FIELDS)}


def in_decks(deck_ids: Iterable[int], cards: Mapping[int, Candidate]) -> list[Candidate]:
    return [card for pk in deck_ids for card in cards.values() if card.deck_id == pk]


def marks_of(ids: Iterable[int], cards: Mapping[int, Candidate]) -> set[Mark]:
    """Return the marks of these cards. A deleted card's id is still the mark of its copies."""
    return {mark for pk in ids for mark in (cards[pk].marks if pk in cards else [pk])}


def each_once(cards: Iterable[Candidate]) -> list[Candidate]:
    first: dict[Mark, Candidate] = {}
    for card in cards:
        first.setdefault(card.words, card)
    return list(first.values())


def history_of(asked: Collection[tuple[int, str, datetime]]) -> dict[Mark, datetime]:
    """Return when each mark last came up, given the asked cards' ids, wordings and times."""
    cards = load({pk for pk, _, _ in asked})
    return {
        mark: time
        for pk, wording, time in sorted(asked, key=lambda row: row[2])
        for mark in (cards[pk].marks if pk in cards else [pk, fingerprint(wording)])
    }
