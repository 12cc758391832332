"""How a Garbage position changes. docs/rules.md tells printed rules from our rulings."""

from games.chance import shuffled
from games.contract import (
    GARBAGE,
    WILD,
    CardMoved,
    Event,
    Move,
    Outcome,
    QuestionDue,
    RoundEnded,
    TurnEnded,
)
from games.garbage.moves import DISCARD, DRAW, HIGHEST, TAKE
from games.garbage.state import Card, Pile, Settings, Space, State, is_full
from games.piles import replaced

EIGHTH_OF_A_PACK: Pile = (*range(1, HIGHEST + 1), GARBAGE, GARBAGE, WILD)
SEATS_IN_ONE_PACK = 4

DECK_PLACE = "deck"
DISCARD_PLACE = "discard"
HELD_PLACE = "held"


def space_place(seat: int, index: int) -> str:
    return f"space{index}-of-{seat}"


def pack(seats: int) -> Pile:
    return EIGHTH_OF_A_PACK * (8 if seats <= SEATS_IN_ONE_PACK else 16)


def setup(seats: int, settings: Settings, seed: int) -> State:
    return _deal(settings, [settings.size] * seats, seed)


def play(state: State, move: Move) -> Outcome[State]:
    if move == DRAW:
        return _draw(state)
    if move == TAKE:
        card = state.discard[-1]
        taken = CardMoved(state.turn, card, DISCARD_PLACE, HELD_PLACE)
        return Outcome(state._replace(discard=state.discard[:-1], held=card), (taken,))
    assert state.held is not None
    if move == DISCARD:
        return _end_turn(state, *_discard_question(state))
    return _place(state, state.held, int(move.removeprefix("place-")))


def skip(state: State) -> Outcome[State]:
    return _end_turn(state)


def set_out(state: State, out: frozenset[int]) -> Outcome[State]:
    return _carry_on(state._replace(out=out), was_waiting=state.turn in state.out)


def add_seat(state: State) -> Outcome[State]:
    joined = state._replace(
        layouts=(*state.layouts, ()), starts=(*state.starts, _first_start(state.settings))
    )
    return _carry_on(joined, was_waiting=state.turn in state.out)


def _carry_on(state: State, *, was_waiting: bool) -> Outcome[State]:
    """After a change in who plays."""
    if was_waiting:
        return _pass_turn(state)
    return skip(state) if state.turn in state.out else Outcome(state)


def _draw(state: State) -> Outcome[State]:
    events: tuple[Event, ...] = ()
    if not state.deck:
        state = _renew_deck(state)
        events = (CardMoved(state.turn, None, DISCARD_PLACE, DECK_PLACE),)
    card = state.deck[-1]
    drawn = CardMoved(state.turn, card, DECK_PLACE, HELD_PLACE)
    return Outcome(state._replace(deck=state.deck[:-1], held=card), (*events, drawn))


def _renew_deck(state: State) -> State:
    # The cards that the others need could all lie face down at seats that sit out.
    idle = [
        space.card for seat in sorted(state.out) for space in state.layouts[seat] if not space.up
    ]
    cards, seed = shuffled((*state.discard[:-1], *idle), state.seed)
    deck = list(cards)
    layouts = tuple(
        tuple(space if space.up else Space(deck.pop(), False) for space in layout)
        if seat in state.out
        else layout
        for seat, layout in enumerate(state.layouts)
    )
    return state._replace(deck=tuple(deck), discard=state.discard[-1:], layouts=layouts, seed=seed)


def _place(state: State, card: Card, index: int) -> Outcome[State]:
    seat, place = state.turn, space_place(state.turn, index)
    picked_up = state.layouts[seat][index].card
    layout = replaced(state.layouts[seat], index, Space(card, True))
    state = state._replace(layouts=replaced(state.layouts, seat, layout), held=picked_up)
    if state.starts[seat] is None and isinstance(card, int):
        state = state._replace(starts=replaced(state.starts, seat, card - index))
    events: tuple[Event, ...] = (
        CardMoved(seat, card, HELD_PLACE, place),
        CardMoved(seat, picked_up, place, HELD_PLACE),
    )
    if is_full(layout):
        if state.round_winner is None:
            state = state._replace(round_winner=seat)
        if len(layout) == 1:
            state = state._replace(winners=(seat,))
            events += (TurnEnded(seat), *_round_questions(state, seat))
    return Outcome(state, events)


def _discard_question(state: State) -> tuple[QuestionDue, ...]:
    ask = state.settings.ask
    if ask == "every-turn" or (ask == "garbage-card" and state.held == GARBAGE):
        return (QuestionDue(state.turn, state.held),)
    return ()


def _round_questions(state: State, first: int) -> tuple[QuestionDue, ...]:
    if state.settings.ask != "round-end":
        return ()
    return tuple(QuestionDue(seat, None) for seat in _playing_from(state, first))


def _end_turn(state: State, *questions: QuestionDue) -> Outcome[State]:
    events: tuple[Event, ...] = (*questions, TurnEnded(state.turn))
    if state.held is not None:
        events = (CardMoved(state.turn, state.held, HELD_PLACE, DISCARD_PLACE), *events)
        state = state._replace(discard=(*state.discard, state.held), held=None)
    if len(state.out) == state.seats:
        return Outcome(state, events)
    return _pass_turn(state, *events)


def _pass_turn(state: State, *events: Event) -> Outcome[State]:
    for step in range(1, state.seats + 1):
        seat = (state.turn + step) % state.seats
        if seat == state.round_winner:
            break
        if seat not in state.out and state.layouts[seat]:
            return Outcome(state._replace(turn=seat), events)
    return _end_round(state, *events)


def _end_round(state: State, *events: Event) -> Outcome[State]:
    # A round has no winner when only waiting latecomers are left to play it.
    first = state.turn + 1 if state.round_winner is None else state.round_winner
    if state.settings.one_round and state.round_winner is not None:
        filled = tuple(seat for seat, layout in enumerate(state.layouts) if is_full(layout))
        return Outcome(state._replace(winners=filled), (*events, *_round_questions(state, first)))
    sizes = [len(layout) - is_full(layout) for layout in state.layouts]
    dealt = _deal(state.settings, [size or max(sizes) for size in sizes], state.seed)
    return Outcome(
        dealt._replace(round=state.round + 1, turn=_playing_from(state, first)[0], out=state.out),
        (*events, RoundEnded(state), *_round_questions(state, first)),
    )


def _playing_from(state: State, first: int) -> list[int]:
    clockwise = ((first + step) % state.seats for step in range(state.seats))
    return [seat for seat in clockwise if seat not in state.out]


def _first_start(settings: Settings) -> int | None:
    return None if settings.any_run else 1


def _deal(settings: Settings, sizes: list[int], seed: int) -> State:
    cards, seed = shuffled(pack(len(sizes)), seed)
    deck = list(cards)
    layouts = tuple(tuple(Space(deck.pop(), False) for _ in range(size)) for size in sizes)
    return State(settings, seed, tuple(deck), layouts, (_first_start(settings),) * len(sizes))
