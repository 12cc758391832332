from django import template

from games.registry import GAMES
from sessions.groups.home.cards import GroupCard
from sessions.live.models import Match

register = template.Library()


@register.simple_tag
def with_games_given_up(cards: list[GroupCard]) -> list[tuple[GroupCard, str]]:
    """Each with the name of the unfinished game that starting its week as planned would end."""
    groups = [card.group for card in cards]
    left = dict(Match.objects.to_go_on_with().filter(group__in=groups).values_list("group", "game"))
    return [(card, _given_up(card, left.get(card.group.pk, ""))) for card in cards]


def _given_up(card: GroupCard, left: str) -> str:
    planned = card.week_to_start.game if card.week_to_start else ""
    return GAMES[left].name if left in GAMES and planned not in ("", left) else ""
