"""The part of session set-up that picks the cards. It renders as questions/_picker.html."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms
from django.core.paginator import Page, Paginator

from questions.models import Deck, Depth, Question, User
from questions.selection import Selection, default_selection

CARDS_PER_PAGE = 40


@dataclass(frozen=True)
class CardRow:
    id: int
    text: str
    topic: str
    depth: int
    is_new: bool


@dataclass(frozen=True)
class TopicOption:
    name: str
    new: int
    chosen: bool


class IdsField(forms.Field):
    """Ids, from checkboxes or packed into one value. Anything else in them is ignored."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> frozenset[int]:
        packed = " ".join(map(str, value or ()))
        return frozenset(map(int, re.findall(r"\b[0-9]{1,18}\b", packed)))


class SelectionForm(forms.Form):
    """Cards are listed a page at a time, since a box for each would pass Django's field limit.

    `unticked` carries the choices made on other pages; `listed` and `ticked` describe this one.
    """

    decks = IdsField(required=False)
    topic = forms.CharField(required=False)
    depth_three = forms.BooleanField(required=False)
    unticked = IdsField(required=False)
    listed = IdsField(required=False)
    ticked = IdsField(required=False)
    cards_page = forms.CharField(required=False)

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        *,
        user: User,
        initial_selection: Selection | None = None,
        met: Collection[int] = (),
    ) -> None:
        super().__init__(data)
        self.user = user
        self.met = set(met)
        self.remembered = initial_selection or Selection()
        offered = Deck.objects.offered_to(user).select_related("owner")
        self.offered = sorted(offered, key=lambda d: (d.owner_id != user.pk, not d.is_starter))

    def clean(self) -> None:
        if not self.selection().deck_ids:
            raise forms.ValidationError("Pick at least one deck of questions.")
        if not self.in_play:
            raise forms.ValidationError(f"No questions are left to ask. {self._way_out()}")

    def selection(self) -> Selection:
        return self._selection

    @cached_property
    def in_play(self) -> list[CardRow]:
        return [card for card in self._on_topic if card.id not in self._selection.unticked]

    @property
    def new_count(self) -> int:
        return sum(card.is_new for card in self.in_play)

    @property
    def left_out_count(self) -> int:
        return len(self._on_topic) - len(self.in_play)

    @property
    def tender_count(self) -> int:
        return sum(card.depth == Depth.TENDER and self._is_on_topic(card) for card in self._cards)

    @cached_property
    def topics(self) -> list[TopicOption]:
        """Every topic of the chosen decks, after an unnamed option for all of them."""
        new = dict.fromkeys(["", *(card.topic for card in self._cards)], 0)
        for card in self._cards:
            if card.is_new and self._is_allowed(card) and card.id not in self._selection.unticked:
                for name in {"", card.topic}:
                    new[name] += 1
        chosen = self._selection.topics or ("",)
        return [TopicOption(name, count, name in chosen) for name, count in new.items()]

    @cached_property
    def page(self) -> Page[CardRow]:
        return Paginator(self._on_topic, CARDS_PER_PAGE).get_page(self["cards_page"].data)

    @cached_property
    def _wanted(self) -> Selection:
        if not self.is_bound:
            return self._carried_over()
        # Read from the fields, not from cleaned_data: an invalid form is still drawn.
        sent: dict[str, Any] = {field.name: field.field.to_python(field.data) for field in self}
        return Selection(
            deck_ids=tuple(deck.pk for deck in self.offered if deck.pk in sent["decks"]),
            topics=(sent["topic"],),
            unticked=(sent["unticked"] | sent["listed"]) - sent["ticked"],
            depth_three=sent["depth_three"],
        )

    def _carried_over(self) -> Selection:
        """Last time's choice. Where a starter has been copied since, the copy takes over."""
        before = self.remembered
        starters = Deck.objects.starters().filter(pk__in=before.deck_ids)
        keys = set(starters.values_list("key", flat=True))
        own = [deck for deck in self.offered if deck.owner_id == self.user.pk]
        copies = [deck.pk for deck in own if deck.key in keys]
        decks = tuple(d.pk for d in self.offered if d.pk in before.deck_ids or d.pk in copies)
        copied = Question.objects.filter(deck__in=copies).values_list("pk", "original_id")
        return replace(
            before,
            deck_ids=decks or default_selection(self.user).deck_ids,
            topics=before.topics[:1],
            unticked=before.unticked | {pk for pk, source in copied if source in before.unticked},
        )

    @cached_property
    def _selection(self) -> Selection:
        topics = {card.topic for card in self._cards} - {""}
        return replace(self._wanted, topics=tuple(topics.intersection(self._wanted.topics)))

    @cached_property
    def _cards(self) -> list[CardRow]:
        rows = Question.objects.filter(deck__in=self._wanted.deck_ids).values_list(
            "pk", "text", "topic", "depth", "original_id"
        )
        return [
            CardRow(pk, text, topic, depth, is_new=self.met.isdisjoint((pk, original)))
            for pk, text, topic, depth, original in rows
        ]

    @cached_property
    def _on_topic(self) -> list[CardRow]:
        return [card for card in self._cards if self._is_on_topic(card) and self._is_allowed(card)]

    def _is_on_topic(self, card: CardRow) -> bool:
        return not self._selection.topics or card.topic in self._selection.topics

    def _is_allowed(self, card: CardRow) -> bool:
        return self._selection.depth_three or card.depth != Depth.TENDER

    def _way_out(self) -> str:
        if self.left_out_count:
            return "Check some of the cards that you left out, or pick another topic."
        if self.tender_count:
            return "These are all tender cards: turn on depth 3, or pick another topic or deck."
        return "That deck has no cards yet, so pick another."
