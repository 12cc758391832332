"""A Garbage position, and its JSON."""

from typing import Literal, NamedTuple

from games.contract import Json

Card = int | Literal["W", "G"]
Pile = tuple[Card, ...]


class Settings(NamedTuple):
    size: int
    any_run: bool
    ask: str
    one_round: bool = False


class Space(NamedTuple):
    card: Card
    up: bool


Layout = tuple[Space, ...]
"""Empty for a latecomer who waits for the next deal."""


class State(NamedTuple):
    settings: Settings
    seed: int
    deck: Pile
    layouts: tuple[Layout, ...]
    starts: tuple[int | None, ...]
    """The number of each seat's first space. None until the seat has chosen its run."""
    round: int = 1
    turn: int = 0
    discard: Pile = ()
    held: Card | None = None
    round_winner: int | None = None
    out: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()

    @property
    def seats(self) -> int:
        return len(self.layouts)


def is_full(layout: Layout) -> bool:
    for space in layout:
        if not space.up:
            return False
    return bool(layout)


def _all_but_layouts(state: State) -> Json:
    return {
        "turn": state.turn,
        "deck": list(state.deck),
        "discard": list(state.discard),
        "held": state.held,
        "starts": list(state.starts),
        "round_winner": state.round_winner,
        "winners": list(state.winners),
    }


def transcript(state: State) -> Json:
    layouts = [[space._asdict() for space in layout] for layout in state.layouts]
    return {**_all_but_layouts(state), "layouts": layouts}


def dump(state: State) -> Json:
    return {
        **_all_but_layouts(state),
        "layouts": [list(map(list, layout)) for layout in state.layouts],
        "options": state.settings._asdict(),
        "seed": state.seed,
        "round": state.round,
        "out": sorted(state.out),
    }


def load(data: Json) -> State:
    return State(
        settings=Settings(**data["options"]),
        seed=data["seed"],
        deck=tuple(data["deck"]),
        layouts=tuple(tuple(map(Space._make, layout)) for layout in data["layouts"]),
        starts=tuple(data["starts"]),
        round=data["round"],
        turn=data["turn"],
        discard=tuple(data["discard"]),
        held=data["held"],
        round_winner=data["round_winner"],
        out=frozenset(data["out"]),
        winners=tuple(data["winners"]),
    )
