"""The cards that a group leaves out, as the set-up page changes them."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from questions.duplicates import Candidate, marks_of


class LeftOut(NamedTuple):
    unticked: frozenset[int]
    put_back: frozenset[int]
    """Ticked again on this page. Nothing else takes a card off the group's stored list, so a
    page that was opened before a colleague left a card out cannot bring it back."""


def after_ticking(
    shown: LeftOut,
    *,
    listed: Set[int],
    ticked: Set[int],
    stored: Set[int],
    cards: Mapping[int, Candidate],
) -> LeftOut:
    shown_out = marks_of(shown.unticked, cards)
    were_out = {pk for pk in listed if shown_out & marks_of([pk], cards)}
    newly_out = set(listed) - ticked - were_out
    put_back = (shown.put_back | (were_out & ticked)) - newly_out
    back = marks_of(put_back, cards)
    still_out = {pk for pk in stored if back.isdisjoint(marks_of([pk], cards))}
    returning = marks_of(were_out & ticked, cards)
    still_out |= {pk for pk in shown.unticked if returning.isdisjoint(marks_of([pk], cards))}
    unticked = still_out | newly_out
    # With the originals, so that the choice outlives this copy of the deck.
    originals = {cards[pk].original_id or pk for pk in unticked if pk in cards}
    return LeftOut(frozenset(unticked | originals), put_back)
