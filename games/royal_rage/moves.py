"""What the player on turn can do. Everything here looks only at cards that show."""

from games.contract import WILD, Move
from games.piles import top
from games.royal_rage.state import Card, Pile, State
from games.seated import seat_on_turn

END = "end"
STASH = "stash"
SOURCES = (STASH, "hand0", "hand1", "hand2")


def piles_of(state: State, seat: int) -> tuple[Pile, ...]:
    """In the order of `SOURCES`."""
    return (state.stashes[seat], *state.hands[seat])


def needs(state: State) -> list[int]:
    """The next number for each stack place. A wild counts as the number of its place."""
    return [len(stack) + 1 for stack in state.stacks]


def places_for(card: Card | None, needed: list[int]) -> list[int]:
    return [place for place, number in enumerate(needed) if card in (number, WILD)]


def plays(state: State) -> dict[str, list[int]]:
    """For each source whose top card can be played, the stack places that take it."""
    if seat_on_turn(state) is None:
        return {}
    needed = needs(state)
    return {
        source: places_for(pile[-1], needed)
        for source, pile in zip(SOURCES, piles_of(state, state.turn), strict=True)
        if pile and (pile[-1] == WILD or pile[-1] in needed)
    }


def legal_moves(state: State) -> tuple[Move, ...]:
    if seat_on_turn(state) is None:
        return ()
    moves = [f"{source}-{place}" for source, places in plays(state).items() for place in places]
    if state.settings.may_stop or not moves:
        moves.append(END)
    return tuple(moves)


def pickable(state: State) -> frozenset[str]:
    """Stacks that need the same number are one choice, so only a wild can have several."""
    needed = needs(state)
    return frozenset(
        source
        for source, places in plays(state).items()
        if len({needed[place] for place in places}) > 1
    )


def suggest(state: State) -> Move:
    """The stash first, then whatever brings a stack closest to the stash's card, wilds last."""
    possible = plays(state)
    if not possible:
        return END
    if STASH in possible:
        return f"{STASH}-{possible[STASH][0]}"
    needed = needs(state)
    piles = dict(zip(SOURCES, piles_of(state, state.turn), strict=True))
    wanted = top(piles[STASH])
    goal = wanted if isinstance(wanted, int) else 1
    *_, source, place = min(
        (top(piles[source]) == WILD, (goal - needed[place]) % 9, source, place)
        for source, places in possible.items()
        for place in places
    )
    return f"{source}-{place}"
