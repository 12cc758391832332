"""Closing an account and handing over its groups, as one step."""

from collections import defaultdict

from django.db import transaction

from questions.models import Deck
from questions.services import copy_cards, create_deck
from sessions.groups.leaving.holdings import groups_left_by
from sessions.groups.services import change_owner
from sessions.plans.schedule import open_weeks
from sessions.plans.topics import topics_for
from sessions.roster.models import Group
from sessions.staff.accounts import set_active
from sessions.staff.acting import acting_as
from sessions.staff.models import Facilitator


@transaction.atomic
def close_account(leaver: Facilitator, successor: Facilitator | None, *, by: Facilitator) -> None:
    """Deactivate the account, if it is still active, and give its groups to the successor.

    Deactivating comes first, because it ends the running sessions that nobody else leads.
    """
    set_active(leaver, False, by=by)
    if successor is None:
        return
    groups = list(groups_left_by(leaver))
    # The names to mark are those that the leaver knew, and not the administrator's own children.
    with acting_as(leaver):
        for group in groups:
            change_owner(group, successor, by=by)
    _copy_planned_cards(groups, leaver, successor)


def _copy_planned_cards(groups: list[Group], leaver: Facilitator, successor: Facilitator) -> None:
    """Copy the leaver's cards on the topics that coming weeks need and the successor lacks."""
    weeks = open_weeks(group for group in groups if not group.archived_at)
    needed = {name.casefold() for week in weeks for name in week.topics}
    needed -= topics_for(successor).keys()
    by_deck: dict[Deck, set[str]] = defaultdict(set)
    for name, topic in topics_for(leaver).items():
        if name in needed:
            by_deck[topic.deck].add(name)
    for source, names in by_deck.items():
        deck = create_deck(successor, f"From {leaver}", [])
        deck.from_starter = source.from_starter
        deck.save(update_fields=["from_starter"])
        cards = [card.pk for card in source.questions.all() if card.topic.casefold() in names]
        copy_cards(source.questions.filter(pk__in=cards), deck, successor)
