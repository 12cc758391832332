"""What everybody at a Royal Rage table can see, ready for the board to draw."""

from functools import lru_cache
from typing import Literal, NamedTuple

from games.contract import Move
from games.piles import top
from games.royal_rage import moves
from games.royal_rage.rules import pile_place, stack_place
from games.royal_rage.state import Card, State
from games.seated import seat_on_turn

Step = Literal["play", "play-or-end", "place", "end", "wait", "over"]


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
    picked: bool = False


class StackView(NamedTuple):
    position: int
    place: str
    card: Card | None
    height: int
    """Also the number that a wild on top stands for."""
    needs: int
    move: Move = ""
    """Set while a card is picked up."""

    @property
    def covers(self) -> bool:
        return self.height > 1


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
    watched: PlayerView | None
    """The same player as the others see them, which changes less often."""
    step: Step
    """What the player on turn has to do next."""

    def with_picked(self, source: str) -> "TableView":
        """While a card is in the air, only its places can be tapped. It is a wild: all take it."""
        if self.active is None:
            return self
        piles = tuple(
            pile._replace(move="", pick="", picked=pile.source == source)
            for pile in self.active.piles
        )
        stacks = tuple(
            stack._replace(move=f"{source}-{index}") for index, stack in enumerate(self.stacks)
        )
        active = self.active._replace(piles=piles)
        return self._replace(stacks=stacks, active=active, watched=active, step="place")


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
            StackView(index + 1, stack_place(index), top(stack), len(stack), len(stack) + 1)
            for index, stack in enumerate(state.stacks)
        ),
        players=players,
        active=None if turn is None else _with_taps(players[turn], plays, moves.pickable(state)),
        watched=None if turn is None else players[turn],
        step=_step(state, can_place=bool(plays)),
    )


def _step(state: State, *, can_place: bool) -> Step:
    if seat_on_turn(state) is None:
        return "over" if state.winners else "wait"
    if not can_place:
        return "end"
    return "play-or-end" if state.settings.may_stop else "play"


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
