"""What everybody at a Royal Rage table can see, ready for the board to draw.

The parts are named tuples because the board caches their HTML by value, and tuples hash quickly.
"""

from functools import lru_cache
from typing import NamedTuple

from games.contract import Card, Move
from games.piles import top
from games.royal_rage import moves
from games.royal_rage.rules import pile_place, stack_place
from games.royal_rage.state import State
from games.seated import seat_on_turn


class PileView(NamedTuple):
    source: str
    place: str
    card: Card | None
    covers: bool
    """More cards lie under the top one."""
    move: Move = ""
    """Set when one tap plays the card."""
    pick: str = ""
    """Set when the card has to be picked up first."""


class StackView(NamedTuple):
    """A picked card is always a wild, so every stack takes it, by the move `PICK-number`."""

    number: int
    place: str
    card: Card | None
    covers: bool
    needs: int


class PlayerView(NamedTuple):
    seat: int
    left: int
    """Cards in the stash."""
    piles: tuple[PileView, ...]
    """The stash, then the hand."""


class TableView(NamedTuple):
    stacks: tuple[StackView, ...]
    players: tuple[PlayerView, ...]
    active: PlayerView | None
    """The player on turn. Only these piles carry moves."""
    can_place: bool
    can_end: bool
    team: bool


def view(state: State) -> TableView:
    players = tuple(
        _player(
            seat,
            len(state.stashes[seat]),
            tuple((top(pile), len(pile) > 1) for pile in moves.piles_of(state, seat)),
        )
        for seat in range(state.seats)
    )
    turn, plays = seat_on_turn(state), moves.plays(state)
    return TableView(
        stacks=tuple(
            StackView(index, stack_place(index), top(stack), len(stack) > 1, len(stack) + 1)
            for index, stack in enumerate(state.stacks)
        ),
        players=players,
        active=None if turn is None else _with_taps(players[turn], plays, moves.pickable(state)),
        can_place=bool(plays),
        can_end=moves.END in moves.legal_moves(state),
        team=state.settings.team,
    )


@lru_cache(maxsize=2048)  # A move changes one player's cards and leaves the others' as they were.
def _player(seat: int, left: int, tops: tuple[tuple[Card | None, bool], ...]) -> PlayerView:
    piles = tuple(
        PileView(source, pile_place(seat, source), card, covers)
        for source, (card, covers) in zip(moves.SOURCES, tops, strict=True)
    )
    return PlayerView(seat, left, piles)


def _with_taps(
    player: PlayerView, plays: dict[str, list[int]], pickable: frozenset[str]
) -> PlayerView:
    def with_tap(pile: PileView) -> PileView:
        if pile.source in pickable:
            return pile._replace(pick=pile.source)
        if pile.source in plays:
            return pile._replace(move=f"{pile.source}-{plays[pile.source][0]}")
        return pile

    return player._replace(piles=tuple(map(with_tap, player.piles)))
