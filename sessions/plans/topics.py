"""A week names its topics, and they are looked up in the decks of whoever is asking."""

from typing import NamedTuple

from django.db.models import Min

from questions.models import Deck, Question
from sessions.staff.models import Facilitator


class Topic(NamedTuple):
    name: str
    deck: Deck


def topics_for(user: Facilitator) -> dict[str, Topic]:
    """By casefolded name. The user's own deck comes first, then a starter, then a colleague's."""
    decks = Deck.objects.offered_to(user)
    cards = Question.objects.filter(deck__in=decks).exclude(topic="")
    names: dict[int, list[str]] = {}
    rows = cards.values("deck", "topic").annotate(first=Min("position")).order_by("first")
    for row in rows:
        names.setdefault(row["deck"], []).append(row["topic"])
    topics: dict[str, Topic] = {}
    for deck in sorted(decks, key=lambda deck: (deck.owner_id != user.pk, not deck.is_starter)):
        for name in names.get(deck.pk, ()):
            topics.setdefault(name.casefold(), Topic(name, deck))
    return topics
