"""What the games share: who may move, sit out, come back and join."""

from abc import abstractmethod
from collections.abc import Container
from typing import Protocol, TypeVar

from games.contract import Game, Move, Outcome, Refusal, View

GAME_OVER = Refusal("The game is over.")
NOBODY_PLAYS = Refusal("Everybody is sitting out.")


class Seated(Protocol):
    @property
    def seats(self) -> int: ...

    @property
    def turn(self) -> int:
        """A seat that sits out stays here only while every seat does."""

    @property
    def out(self) -> frozenset[int]: ...

    @property
    def winners(self) -> tuple[int, ...]: ...


SeatedState = TypeVar("SeatedState", bound=Seated)


def next_seat(state: Seated, passed_over: Container[int] = ()) -> int:
    """Clockwise. With nobody to play, the turn stays where it is."""
    clockwise = ((state.turn + step) % state.seats for step in range(1, state.seats + 1))
    playing = (seat for seat in clockwise if seat not in state.out and seat not in passed_over)
    return next(playing, state.turn)


def seat_on_turn(state: Seated) -> int | None:
    return None if state.winners or state.turn in state.out else state.turn


class SeatedGame(Game[SeatedState, View]):
    """Gives every refusal, so that a game's own rules meet only allowed requests."""

    @abstractmethod
    def _play(self, state: SeatedState, move: Move) -> Outcome[SeatedState]: ...

    @abstractmethod
    def _skip(self, state: SeatedState) -> Outcome[SeatedState]: ...

    @abstractmethod
    def _set_out(self, state: SeatedState, out: frozenset[int]) -> Outcome[SeatedState]: ...

    @abstractmethod
    def _add_seat(self, state: SeatedState) -> Outcome[SeatedState]: ...

    def turn(self, state: SeatedState) -> int | None:
        return None if self.is_over(state) else seat_on_turn(state)

    def winners(self, state: SeatedState) -> tuple[int, ...]:
        return state.winners

    def sitting_out(self, state: SeatedState) -> frozenset[int]:
        return state.out

    def apply(self, state: SeatedState, seat: int, move: Move) -> Outcome[SeatedState] | Refusal:
        if self.is_over(state):
            return GAME_OVER
        if seat != seat_on_turn(state):
            return Refusal("It is not this player’s turn.")
        if move not in self.legal_moves(state):
            return Refusal("That move is not possible now.")
        return self._play(state, move)

    def skip_turn(self, state: SeatedState) -> Outcome[SeatedState] | Refusal:
        if self.is_over(state):
            return GAME_OVER
        if state.turn in state.out:
            return NOBODY_PLAYS
        return self._skip(state)

    def sit_out(self, state: SeatedState, seat: int) -> Outcome[SeatedState] | Refusal:
        if self.is_over(state):
            return GAME_OVER
        if seat in state.out or not 0 <= seat < state.seats:
            return Refusal("That player is not playing.")
        return self._set_out(state, state.out | {seat})

    def come_back(self, state: SeatedState, seat: int) -> Outcome[SeatedState] | Refusal:
        if self.is_over(state):
            return GAME_OVER
        if seat not in state.out:
            return Refusal("That player is not sitting out.")
        return self._set_out(state, state.out - {seat})

    def add_player(self, state: SeatedState) -> Outcome[SeatedState] | Refusal:
        if self.is_over(state):
            return GAME_OVER
        if state.seats >= self.max_players:
            return Refusal(f"A table seats at most {self.max_players} players.")
        return self._add_seat(state)
