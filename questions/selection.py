"""Which cards are in today's session, and which of them comes up next."""

import random
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Self

from questions.models import Deck, Depth, Question, User
from questions.starter_decks import FIRST_DECK


@dataclass(frozen=True)
class Selection:
    deck_ids: tuple[int, ...] = ()
    topics: tuple[str, ...] = ()  # None named means all of them.
    unticked: frozenset[int] = frozenset()
    depth_three: bool = False

    def to_json(self) -> dict[str, Any]:
        return {
            "deck_ids": list(self.deck_ids),
            "topics": list(self.topics),
            "unticked": sorted(self.unticked),
            "depth_three": self.depth_three,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            deck_ids=tuple(data.get("deck_ids", ())),
            topics=tuple(data.get("topics", ())),
            unticked=frozenset(data.get("unticked", ())),
            depth_three=data.get("depth_three", False),
        )


class Candidate(NamedTuple):
    id: int
    depth: int
    belongs_on: str
    original_id: int | None = None  # Meeting the original counts as meeting its copy.

    def is_among(self, ids: Container[int | None]) -> bool:
        return self.id in ids or self.original_id in ids


def default_selection(user: User) -> Selection:
    """The user's copy of the first deck, else a deck of their own, else any that they can use."""
    decks = Deck.objects.offered_to(user).filter(questions__isnull=False).distinct()
    best = min(
        decks, key=lambda deck: (deck.owner_id != user.pk, deck.key != FIRST_DECK), default=None
    )
    return Selection(deck_ids=(best.pk,) if best else ())


def candidates(selection: Selection) -> list[Candidate]:
    questions = Question.objects.filter(deck_id__in=selection.deck_ids).order_by("pk")
    if selection.topics:
        questions = questions.filter(topic__in=selection.topics)
    if not selection.depth_three:
        questions = questions.exclude(depth=Depth.TENDER)
    rows = questions.values_list("pk", "depth", "belongs_on", "original_id")
    return [Candidate(*row) for row in rows if row[0] not in selection.unticked]


def choose(
    candidates: Sequence[Candidate],
    *,
    last_met: Mapping[int, datetime],
    first_today: bool,
    card: int | str | None,
    rng: random.Random,
) -> int | None:
    """The id of the question to ask, or None if the selection has no cards left."""
    if not candidates:
        return None
    pool = [candidate for candidate in candidates if not candidate.is_among(last_met)]
    pool = pool or _least_recent(candidates, last_met)
    if first_today:
        pool = [candidate for candidate in pool if candidate.depth == Depth.LIGHT] or pool
    on_this_card = [candidate for candidate in pool if candidate.belongs_on == str(card)]
    pool = on_this_card or [candidate for candidate in pool if not candidate.belongs_on] or pool
    return rng.choice(pool).id


def _least_recent(met: Iterable[Candidate], last_met: Mapping[int, datetime]) -> list[Candidate]:
    times = {
        candidate: max(
            last_met[pk] for pk in (candidate.id, candidate.original_id) if pk and pk in last_met
        )
        for candidate in met
    }
    oldest = min(times.values())
    return [candidate for candidate, time in times.items() if time == oldest]
