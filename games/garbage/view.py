"""What everybody at a Garbage table can see, ready for the board to draw."""

from functools import lru_cache
from typing import Literal, NamedTuple

from games.contract import GARBAGE, WILD, Move
from games.garbage import moves
from games.garbage.rules import space_place
from games.garbage.state import Card, Layout, State, is_full
from games.piles import top
from games.seated import seat_on_turn

Step = Literal[
    "draw",
    "draw-or-take",
    "place",
    "wild",
    "choose-run",
    "swap",
    "garbage",
    "no-fit",
    "full",
    "wait",
    "over",
]


class SpaceView(NamedTuple):
    position: int
    place: str
    number: int | None
    """The number that belongs here. None until the player has chosen a run."""
    card: Card | None
    """None while the card lies face down."""
    move: Move = ""


class PlayerView(NamedTuple):
    seat: int
    spaces: tuple[SpaceView, ...]
    """Empty for a latecomer who waits for the next deal."""
    size: int
    filled: int
    full: bool

    @property
    def face_up(self) -> list[bool]:
        return [space.card is not None for space in self.spaces]


class PilesView(NamedTuple):
    """The deck, the discards and the held card, each with the move that a tap on it makes."""

    deck_empty: bool
    deck_move: Move
    discard: Card | None
    discard_covers: bool
    discard_move: Move
    held: Card | None
    held_move: Move


class TableView(NamedTuple):
    round: int
    last_turns: bool
    """Somebody has filled their layout, and the others get one more turn."""
    may_be_last_round: bool
    """The game can end before the next deal, so a latecomer is promised none."""
    piles: PilesView
    players: tuple[PlayerView, ...]
    active: PlayerView | None
    """The player on turn. Only these spaces carry moves."""
    step: Step
    """What the player on turn has to do next."""


def view(state: State) -> TableView:
    legal, turn = moves.legal_moves(state), seat_on_turn(state)
    players = tuple(
        _player(seat, layout, state.starts[seat]) for seat, layout in enumerate(state.layouts)
    )
    return TableView(
        round=state.round,
        last_turns=state.round_winner not in (None, turn) and turn is not None,
        may_be_last_round=state.settings.one_round or any(each.size == 1 for each in players),
        piles=PilesView(
            deck_empty=not state.deck,
            deck_move=_first_legal(legal, moves.DRAW),
            discard=top(state.discard),
            discard_covers=len(state.discard) > 1,
            discard_move=_first_legal(legal, moves.TAKE, moves.DISCARD),
            held=state.held,
            held_move=legal[0] if state.held is not None and len(legal) == 1 else "",
        ),
        players=players,
        active=None if turn is None else _with_taps(players[turn], legal),
        step=_step(state, legal),
    )


@lru_cache(maxsize=2048)  # A move changes one layout and leaves the others as they were.
def _player(seat: int, layout: Layout, start: int | None) -> PlayerView:
    spaces = tuple(
        SpaceView(
            position=index + 1,
            place=space_place(seat, index),
            number=None if start is None else start + index,
            card=space.card if space.up else None,
        )
        for index, space in enumerate(layout)
    )
    return PlayerView(seat, spaces, len(layout), sum(space.up for space in layout), is_full(layout))


def _with_taps(player: PlayerView, legal: tuple[Move, ...]) -> PlayerView:
    spaces = tuple(
        space._replace(move=move) if (move := moves.place_move(index)) in legal else space
        for index, space in enumerate(player.spaces)
    )
    return player._replace(spaces=spaces)


def _first_legal(legal: tuple[Move, ...], *wanted: Move) -> Move:
    return next((move for move in wanted if move in legal), "")


def _step(state: State, legal: tuple[Move, ...]) -> Step:
    if not legal:
        return "over" if state.winners else "wait"
    if state.held is None:
        return "draw-or-take" if moves.TAKE in legal else "draw"
    if is_full(state.layouts[state.turn]):
        return "full"
    if legal == (moves.DISCARD,):
        return "garbage" if state.held == GARBAGE else "no-fit"
    if state.held == WILD:
        return "wild"
    if moves.DISCARD in legal:
        return "swap"
    return "choose-run" if state.starts[state.turn] is None else "place"
