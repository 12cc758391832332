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
    """What it takes to choose a card."""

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
        """With the choices and picture, since “Which would you pick?” can be many questions."""
        return fingerprint(self.text), fingerprint(self.choices), self.picture

    @cached_property
    def marks(self) -> frozenset[Mark]:
        return frozenset([self.id, self.original_id or self.id, self.words])

    @cached_property
    def traces(self) -> tuple[Mark, ...]:
        """What to look for in a history, where a deleted card has left only its question."""
        return *self.marks, self.words[0]


FIELDS = [field.name for field in fields(Candidate)]


def load(ids: Collection[int], deck_ids: Collection[int] = ()) -> dict[int, Candidate]:
    """Those of these cards that still exist, and all of these decks'."""
    cards = Question.objects.filter(Q(pk__in=ids) | Q(deck__in=deck_ids))
    return {row[0]: Candidate(*row) for row in cards.values_list(*FIELDS)}


def in_decks(deck_ids: Iterable[int], cards: Mapping[int, Candidate]) -> list[Candidate]:
    return [card for pk in deck_ids for card in cards.values() if card.deck_id == pk]


def marks_of(ids: Iterable[int], cards: Mapping[int, Candidate]) -> set[Mark]:
    """The id of a deleted card is still the mark of its copies."""
    return {mark for pk in ids for mark in (cards[pk].marks if pk in cards else [pk])}


def each_once(cards: Iterable[Candidate]) -> list[Candidate]:
    first: dict[Mark, Candidate] = {}
    for card in cards:
        first.setdefault(card.words, card)
    return list(first.values())


def history_of(asked: Collection[tuple[int, str, datetime]]) -> dict[Mark, datetime]:
    """When each mark last came up, from the id, wording and time of the cards that were asked."""
    cards = load({pk for pk, _, _ in asked})
    return {
        mark: time
        for pk, wording, time in sorted(asked, key=lambda row: row[2])
        for mark in (cards[pk].marks if pk in cards else [pk, fingerprint(wording)])
    }
