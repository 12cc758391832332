"""Who is named at the end of a game."""

from typing import NamedTuple

from sessions.live.screens.board import PlayerTag
from sessions.live.screens.table import ShownTable


class Part(NamedTuple):
    player: PlayerTag
    won: bool


def parts_taken(shown: ShownTable) -> tuple[Part, ...]:
    """The winners and all who are here. When all win together, nobody is singled out."""
    winners = () if shown.won_together else shown.winners
    return tuple(
        Part(player, player in winners)
        for player in shown.players
        if not player.gone and (player in winners or not player.away)
    )
