"""Today's questions, and when the group last met each."""

import random
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from django.db.models import Max, Q
from django.utils import timezone

from games.contract import Card
from questions.models import Deck, Question
from questions.sameness import Mark, history_of
from questions.selection import Selection, candidates, choose
from sessions.live.models import Room
from sessions.records.models import Response


def questions_met(group_id: int, session_id: int | None = None) -> dict[Mark, datetime]:
    """Those that were shown, and all of this session's, so that a swapped card stays away."""
    met = Response.objects.filter(
        Q(shown_at__isnull=False) | Q(session_id=session_id),
        session__group_id=group_id,
        question_id__isnull=False,
    )
    return history_of(list(met.values_list("question_id", "wording").annotate(Max("asked_at"))))


class QuestionPool:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._chance = random.Random()

    @cached_property
    def _last_met(self) -> dict[Mark, datetime]:
        return questions_met(self._room.session.group_id, self._room.pk)

    def draw(self, card: Card | None, first_today: bool) -> Question | None:
        """None when every card of today's selection is gone."""
        pool = {each.id: each for each in candidates(self._selection())}
        pk = choose(
            list(pool.values()),
            last_met=self._last_met,
            first_today=first_today,
            card=card,
            rng=self._chance,
        )
        if pk is None:
            return None
        self._last_met.update(dict.fromkeys(pool[pk].marks, timezone.now()))
        return Question.objects.filter(pk=pk).first() or self.draw(card, first_today)

    def _selection(self) -> Selection:
        """Read at each draw, since a deck can be edited or taken back at any time."""
        chosen = Selection.from_json(self._room.selection)
        decks = Deck.objects.visible_to(self._room.session.led_by).filter(pk__in=chosen.deck_ids)
        return replace(chosen, deck_ids=tuple(decks.values_list("pk", flat=True)))
