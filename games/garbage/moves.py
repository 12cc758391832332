"""What the player on turn can do. Everything here looks only at cards that show."""

from games.contract import WILD, Move
from games.garbage.state import Card, Space, State, is_full
from games.seated import seat_on_turn

DRAW = "draw"
TAKE = "take"
DISCARD = "discard"
HIGHEST = 10


def place_move(index: int) -> Move:
    return f"place-{index}"


def spaces_for(state: State, card: Card) -> list[int]:
    """Where the player on turn could put this card."""
    layout, start = state.layouts[state.turn], state.starts[state.turn]
    if card == WILD:
        return [index for index, space in enumerate(layout) if not space.up]
    if not isinstance(card, int) or is_full(layout):
        return []
    if start is None:
        last_start = HIGHEST - len(layout) + 1
        return [index for index in range(len(layout)) if 1 <= card - index <= last_start]
    index = card - start
    return [index] if 0 <= index < len(layout) and _is_open(layout[index]) else []


def _is_open(space: Space) -> bool:
    return not space.up or space.card == WILD


def legal_moves(state: State) -> tuple[Move, ...]:
    if seat_on_turn(state) is None:
        return ()
    if state.held is None:
        return (DRAW, TAKE) if state.discard and spaces_for(state, state.discard[-1]) else (DRAW,)
    layout, spaces = state.layouts[state.turn], spaces_for(state, state.held)
    places = tuple(map(place_move, spaces))
    for index in spaces:
        if not layout[index].up:
            return places
    return (*places, DISCARD)


def suggest(state: State) -> Move:
    """A card that fits always helps: take it, and place it rather than discard it."""
    moves = legal_moves(state)
    return TAKE if TAKE in moves else moves[0]
