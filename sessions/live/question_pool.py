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
from questions.selection import Selection, candidates, choose, left_in_topic
from questions.uploads import keep_for_the_record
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

    @property
    def ran_dry(self) -> bool:
        """Whether the last draw found no card. This makes no query."""
        return bool(self._room.selection.get("ran_dry"))

    def draw(self, card: Card | None, first_today: bool, suit: str = "") -> Question | None:
        """None when every card of today's selection is gone."""
        selection, session = self._selection(), self._room.session
        pool = {each.id: each for each in candidates(selection, session.group.age_band)}
        self._note(ran_dry=not pool)
        cards = list(pool.values())
        if topic := selection.suit_topics.get(suit):
            cards = left_in_topic(cards, topic, self._last_met, session.started_at) or cards
        pk = choose(
            cards,
            last_met=self._last_met,
            first_today=first_today,
            card=card,
            rng=self._chance,
        )
        if pk is None:
            return None
        self._last_met.update(dict.fromkeys(pool[pk].marks, timezone.now()))
        if not (question := Question.objects.filter(pk=pk).first()):
            return self.draw(card, first_today, suit)
        keep_for_the_record(question)
        return question

    def _note(self, *, ran_dry: bool) -> None:
        """Stored, so that it outlasts this copy of the room."""
        if ran_dry != self.ran_dry:
            self._room.selection["ran_dry"] = ran_dry
            self._room.save(update_fields=["selection"])

    def _selection(self) -> Selection:
        """Read at each draw, since a deck can be edited or taken back at any time."""
        chosen = Selection.from_json(self._room.selection)
        decks = Deck.objects.visible_to(self._room.session.led_by).filter(pk__in=chosen.deck_ids)
        return replace(chosen, deck_ids=tuple(decks.values_list("pk", flat=True)))
