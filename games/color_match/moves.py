"""What the player on turn can do. Everything here looks only at their hand and the pile."""

from games.color_match.state import COLORS, Card, State, color_of, number_of
from games.contract import WILD, Move
from games.seated import seat_on_turn

DRAW = "draw"
END = "end"
"""Keeps the drawn card, or passes when there is nothing to draw."""


def play_move(card: Card) -> Move:
    return f"play-{card}"


def wild_move(color: str) -> Move:
    return f"wild-{color}"


def playable(state: State) -> list[Card]:
    if seat_on_turn(state) is None:
        return []
    hand, number = state.hands[state.turn], number_of(state.pile[-1])
    return [
        card
        for card in dict.fromkeys(hand[-1:] if state.has_drawn else hand)
        if card == WILD or color_of(card) == state.color or number_of(card) == number
    ]


def legal_moves(state: State) -> tuple[Move, ...]:
    if seat_on_turn(state) is None:
        return ()
    cards = playable(state)
    plays = [play_move(card) for card in cards if card != WILD]
    plays += map(wild_move, COLORS if WILD in cards else ())
    # A drawn card that does not fit also waits for a tap, or the others would learn that of it.
    if state.has_drawn:
        return (*plays, END)
    if state.deck or len(state.pile) > 1:
        return (*plays, DRAW)
    return tuple(plays) or (END,)


def pickable(state: State) -> frozenset[str]:
    return frozenset({WILD}.intersection(playable(state)))


def suggest(state: State) -> Move:
    """Toward the color that the hand has most of, with wilds last."""
    held = [color_of(card) for card in state.hands[state.turn]]
    cards = playable(state)
    if numbered := [card for card in cards if card != WILD]:
        return play_move(max(numbered, key=lambda card: held.count(color_of(card))))
    return wild_move(max(COLORS, key=held.count)) if cards else legal_moves(state)[-1]
