"""Something true about how each player took part. A pass counts like an answer; no words show."""

from typing import Literal, NamedTuple

from django.utils.translation import get_language

from sessions.live.models import Prompt
from sessions.live.screens.board import PlayerTag
from sessions.live.screens.table import ShownTable


class Part(NamedTuple):
    player: PlayerTag
    kind: Literal["won", "first", "last", "topic", "question", "played"]
    topic: str = ""


def parts_taken(shown: ShownTable) -> tuple[Part, ...]:
    taken = [
        prompt
        for prompt in shown.room.prompts
        if prompt.table_id == shown.table.row.pk and prompt.response.is_settled
    ]
    winners = () if shown.won_together else shown.winners
    return tuple(
        Part(player, "won") if player in winners else _part(shown, player, taken)
        for player in shown.players
        if player in winners or not player.away
    )


def _part(shown: ShownTable, player: PlayerTag, taken: list[Prompt]) -> Part:
    seat = shown.table.seat_of(player.number)
    own = [prompt for prompt in taken if prompt.seat is seat]
    if not own:
        return Part(player, "played")
    # Of a question that went to everybody at once, nobody was first or last.
    if own[0] is taken[0] and own[0].turn:
        return Part(player, "first")
    if own[-1] is taken[-1] and own[-1].turn:
        return Part(player, "last")
    topic = own[-1].response.face(get_language()).topic
    return Part(player, "topic" if topic else "question", topic)
