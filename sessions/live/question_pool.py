"""Today's questions, and when the group last met each."""

import random
from datetime import datetime
from functools import cached_property

from django.db.models import Max, Q
from django.utils import timezone

from games.contract import Card
from questions.models import Question
from questions.selection import Candidate, Selection, candidates, choose
from sessions.live.models import Room
from sessions.records.models import Response


def questions_met(group_id: int, session_id: int | None = None) -> dict[int, datetime]:
    """Those that were shown, and all of this session's, so that a swapped card stays away."""
    met = Response.objects.filter(
        Q(shown_at__isnull=False) | Q(session_id=session_id),
        session__group_id=group_id,
        question_id__isnull=False,
    )
    return dict(met.values_list("question_id").annotate(Max("asked_at")))


class QuestionPool:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._chance = random.Random()
        self._candidates: list[Candidate] = []

    @cached_property
    def _last_met(self) -> dict[int, datetime]:
        return questions_met(self._room.session.group_id, self._room.pk)

    def look_again(self) -> None:
        """The decks can be edited at any time."""
        self._candidates = []

    def draw(self, card: Card | None, first_today: bool) -> Question | None:
        """None when every card of today's selection has been deleted."""
        if not self._candidates:
            self._candidates = candidates(Selection.from_json(self._room.selection))
        pk = choose(
            self._candidates,
            last_met=self._last_met,
            first_today=first_today,
            card=card,
            rng=self._chance,
        )
        if pk is None:
            return None
        depth = next(candidate.depth for candidate in self._candidates if candidate.id == pk)
        try:
            question = Question.objects.get(pk=pk, depth=depth)
        except Question.DoesNotExist:
            self.look_again()
            return self.draw(card, first_today)
        self._last_met[pk] = timezone.now()
        return question
