"""Today's questions, and when the group last met each."""

import random
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property

from django.db.models import Max, Q
from django.utils import timezone

from games.contract import Card
from questions.duplicates import Mark, history_of
from questions.models import Question
from questions.selection import CardsInPlay, Selection, choose, left_in_topic
from questions.topics import spellings
from questions.uploads import keep_for_the_record
from sessions.live.chance import seed_for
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
        self._chance = random.Random(seed_for("questions"))

    @cached_property
    def _cards(self) -> CardsInPlay:
        session, selection = self._room.session, Selection.from_json(self._room.selection)
        return CardsInPlay(selection, session.led_by, session.group.ages)

    @cached_property
    def _last_met(self) -> dict[Mark, datetime]:
        return questions_met(self._room.session.group_id, self._room.pk)

    @property
    def ran_dry(self) -> bool:
        """Whether the last draw found no card. This makes no query."""
        return bool(self._room.selection.get("ran_dry"))

    @property
    def suit_topics(self) -> Mapping[str, str]:
        return Selection.from_json(self._room.selection).suit_topics

    def topics(self) -> list[str]:
        return list(spellings(card.topic_name for card in self._cards.now()).values())

    def give_topic(self, suit: str, topic: str) -> None:
        self._note("suit_topics", {**self.suit_topics, suit: topic})

    def draw(self, card: Card | None, first_today: bool, suit: str = "") -> Question | None:
        """None when every card of today's selection is gone."""
        cards, met = self._cards.now(), self._last_met
        if self.ran_dry != (not cards):
            self._note("ran_dry", not cards)
        if topic := suit and self.suit_topics.get(suit):
            cards = left_in_topic(cards, topic, met, self._room.session.started_at) or cards
        pk = choose(cards, last_met=met, first_today=first_today, card=card, rng=self._chance)
        if pk is None:
            return None
        chosen = next(each for each in cards if each.id == pk)
        met.update(dict.fromkeys(chosen.marks, timezone.now()))
        if not (question := Question.objects.filter(pk=pk).first()):
            return self.draw(card, first_today, suit)
        keep_for_the_record(question)
        return question

    def _note(self, name: str, value: object) -> None:
        """Stored, so that it outlasts this copy of the room."""
        self._room.selection[name] = value
        self._room.save(update_fields=["selection"])
