"""A Royal Rage position, and its JSON."""

from typing import Literal, NamedTuple

from games.contract import Json

Card = int | Literal["W"]
Pile = tuple[Card, ...]


class Settings(NamedTuple):
    stash: int
    may_stop: bool
    ask: str
    team: bool


class State(NamedTuple):
    settings: Settings
    seed: int
    deal: Pile
    stacks: tuple[Pile, ...]
    stashes: tuple[Pile, ...]
    hands: tuple[tuple[Pile, ...], ...]
    turn: int = 0
    last_played: Card | None = None
    """In this turn."""
    out: frozenset[int] = frozenset()
    winners: tuple[int, ...] = ()
    asked: frozenset[int] = frozenset()
    """Kept only where the rest are asked at the end."""

    @property
    def seats(self) -> int:
        return len(self.stashes)

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in self.out]


def transcript(state: State) -> Json:
    return {
        "turn": state.turn,
        "deal": list(state.deal),
        "stacks": [list(stack) for stack in state.stacks],
        "stashes": [list(stash) for stash in state.stashes],
        "hands": [[list(pile) for pile in hand] for hand in state.hands],
        "winners": list(state.winners),
    }


def dump(state: State) -> Json:
    return {
        **transcript(state),
        "options": state.settings._asdict(),
        "seed": state.seed,
        "last_played": state.last_played,
        "asked": sorted(state.asked),
        "out": sorted(state.out),
    }


def load(data: Json) -> State:
    return State(
        settings=Settings(**data["options"]),
        seed=data["seed"],
        deal=tuple(data["deal"]),
        stacks=tuple(map(tuple, data["stacks"])),
        stashes=tuple(map(tuple, data["stashes"])),
        hands=tuple(tuple(map(tuple, hand)) for hand in data["hands"]),
        turn=data["turn"],
        last_played=data["last_played"],
        asked=frozenset(data.get("asked", ())),
        out=frozenset(data["out"]),
        winners=tuple(data["winners"]),
    )
