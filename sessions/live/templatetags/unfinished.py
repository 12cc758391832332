from django import template

from games.registry import GAMES
from sessions.live.models import Match, Table
from sessions.records.home.cards import GroupCard

register = template.Library()


@register.simple_tag
def with_games_given_up(cards: list[GroupCard]) -> list[tuple[GroupCard, str]]:
    """Each with the name of the unfinished game that starting its week as planned would end."""
    groups = [card.group for card in cards]
    at_make_ups = Table.objects.filter(
        match__group__in=groups, room__session__attendance__makes_up_for__isnull=False
    )
    matches = Match.objects.filter(group__in=groups, finished=False)
    left = dict(matches.exclude(pk__in=at_make_ups.values("match")).values_list("group", "game"))
    return [(card, _given_up(card, left.get(card.group.pk, ""))) for card in cards]


def _given_up(card: GroupCard, left: str) -> str:
    planned = card.week_to_start.game if card.week_to_start else ""
    return GAMES[left].name if left and planned not in ("", left) else ""
