"""A Color Match position, and its JSON."""

from typing import NamedTuple

from games.contract import WILD, Json

COLORS = ("red", "yellow", "green", "blue")

Card = str
"""Such as "red-7", or `WILD`."""
Pile = tuple[Card, ...]


def color_of(card: Card) -> str:
    return "" if card == WILD else card.partition("-")[0]


def number_of(card: Card) -> str:
    return card.partition("-")[2]


class Settings(NamedTuple):
    hand: int
    ask: str


class State(NamedTuple):
    settings: Settings
    seed: int
    deck: Pile
    pile: Pile
    color: str
    """That of the top card, or the one that was chosen for a wild."""
    hands: tuple[Pile, ...]
    """While the game goes on, an empty one is a latecomer's who waits for cards."""
    turn: int = 0
    has_drawn: bool = False
    """In this turn. The drawn card is the last of the hand."""
    out: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()
    asked: frozenset[int] = frozenset()
    """Kept only where the rest are asked at the end."""

    @property
    def seats(self) -> int:
        return len(self.hands)


def transcript(state: State) -> Json:
    return {
        "turn": state.turn,
        "deck": list(state.deck),
        "pile": list(state.pile),
        "color": state.color,
        "hands": [list(hand) for hand in state.hands],
        "has_drawn": state.has_drawn,
        "winners": list(state.winners),
    }


def dump(state: State) -> Json:
    options = state.settings._asdict()
    return {
        **transcript(state),
        "options": options,
        "seed": state.seed,
        "asked": sorted(state.asked),
        "out": sorted(state.out),
    }


def load(data: Json) -> State:
    return State(
        settings=Settings(**data["options"]),
        seed=data["seed"],
        deck=tuple(data["deck"]),
        pile=tuple(data["pile"]),
        color=data["color"],
        hands=tuple(map(tuple, data["hands"])),
        turn=data["turn"],
        has_drawn=data["has_drawn"],
        asked=frozenset(data.get("asked", ())),
        out=frozenset(data["out"]),
        winners=tuple(data["winners"]),
    )
