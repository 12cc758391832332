"""Plays a game to its end without people."""

from collections.abc import Callable, Iterator
from typing import Any

from games.contract import Game, Move, Outcome, State


def play_out(
    game: Game[State, Any], state: State, choose: Callable[[State], Move]
) -> Iterator[tuple[int, Move, Outcome[State]]]:
    """Yields each seat that moves, its move and what came of it."""
    while (seat := game.turn(state)) is not None:
        move = choose(state)
        outcome = game.apply(state, seat, move)
        assert isinstance(outcome, Outcome), outcome
        yield seat, move, outcome
        state = outcome.state
