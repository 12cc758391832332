"""What can be seen at a Color Match table. A hand, and its moves, are in one seat's view alone."""

from typing import Literal, NamedTuple

from games.color_match import moves
from games.color_match.rules import hand_place
from games.color_match.state import COLORS, Card, State
from games.contract import WILD, Move
from games.seated import seat_on_turn

Step = Literal[
    "hidden", "play", "draw", "pass", "play-or-keep", "keep", "choose-color", "wait", "over"
]


class HandCard(NamedTuple):
    card: Card
    move: Move = ""
    pick: str = ""
    picked: bool = False


class PlayerView(NamedTuple):
    seat: int
    place: str
    left: int


class TableView(NamedTuple):
    top: Card
    color: str
    pile_covers: bool
    deck_empty: bool
    players: tuple[PlayerView, ...]
    step: Step
    """What the viewer has to do next: "hidden" where that hangs on somebody else's hand."""
    holder: int | None = None
    hand: tuple[HandCard, ...] = ()
    deck_move: Move = ""
    end_move: Move = ""
    colors: tuple[tuple[str, Move], ...] = ()
    """To choose from, while a wild is picked up."""

    def with_picked(self, card: str) -> "TableView":
        """Nobody else learns that a wild is in the air."""
        place = next((n for n, each in enumerate(self.hand) if each.pick == card), None)
        if place is None:
            return self
        return self._replace(
            hand=tuple(HandCard(each.card, picked=n == place) for n, each in enumerate(self.hand)),
            colors=tuple((color, moves.wild_move(color)) for color in COLORS),
            step="choose-color",
            deck_move="",
            end_move="",
        )


def view(state: State) -> TableView:
    waiting = seat_on_turn(state) is None
    return TableView(
        top=state.pile[-1],
        color=state.color,
        pile_covers=len(state.pile) > 1,
        deck_empty=not state.deck,
        players=tuple(
            PlayerView(seat, hand_place(seat), len(hand)) for seat, hand in enumerate(state.hands)
        ),
        step="over" if state.winners else "wait" if waiting else "hidden",
    )


def view_for(state: State, seat: int) -> TableView:
    hand, public = state.hands[seat], view(state)._replace(holder=seat)
    if seat != seat_on_turn(state):
        return public._replace(hand=tuple(map(HandCard, hand)))
    legal, fitting = moves.legal_moves(state), moves.playable(state)
    first_in_play = len(hand) - 1 if state.has_drawn else 0
    return public._replace(
        hand=tuple(
            _with_tap(card) if card in fitting and place >= first_in_play else HandCard(card)
            for place, card in enumerate(hand)
        ),
        deck_move=moves.DRAW if moves.DRAW in legal else "",
        end_move=moves.END if moves.END in legal else "",
        step=_step(state, legal, fits=bool(fitting)),
    )


def _with_tap(card: Card) -> HandCard:
    return HandCard(card, pick=WILD) if card == WILD else HandCard(card, moves.play_move(card))


def _step(state: State, legal: tuple[Move, ...], *, fits: bool) -> Step:
    if state.has_drawn:
        return "play-or-keep" if fits else "keep"
    return "play" if fits else "draw" if moves.DRAW in legal else "pass"
