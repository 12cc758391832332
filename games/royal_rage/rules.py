"""How a Royal Rage position changes. docs/rules.md tells printed rules from our rulings."""

from games.chance import shuffled
from games.contract import WILD, CardMoved, Event, Move, Outcome, QuestionDue, TurnEnded
from games.piles import replaced, top
from games.royal_rage.moves import END, SOURCES, STASH, needs, piles_of
from games.royal_rage.state import Card, Pile, Settings, State

FULL_STACK = 9
HAND_PILES = 3
NO_HAND: tuple[Pile, ...] = ((),) * HAND_PILES
SET_AND_WILD: Pile = (*range(1, FULL_STACK + 1), WILD)
SEATS_IN_ONE_PACK = 4

DEAL_PLACE = "deal"


def stack_place(index: int) -> str:
    return f"stack-{index}"


def pile_place(seat: int, source: str) -> str:
    return f"{source}-of-{seat}"


def pack(seats: int) -> Pile:
    return SET_AND_WILD * (10 + 2 * max(0, seats - SEATS_IN_ONE_PACK))


def setup(seats: int, settings: Settings, seed: int) -> State:
    deal, seed = shuffled(pack(seats), seed)
    state = State(settings, seed, deal, stacks=((),) * 4, stashes=(), hands=())
    for _ in range(seats):
        state = _deal_stash(state)
    return _start_turn(state, 0).state


def play(state: State, move: Move) -> Outcome[State]:
    if move == END:
        return _end_turn(state, *_question(state))
    source, place = move.split("-")
    seat, index = state.turn, int(place)
    state, card = _lift(state, source)
    events: list[Event] = [CardMoved(seat, card, pile_place(seat, source), stack_place(index))]

    stack = (*state.stacks[index], card)
    if len(stack) == FULL_STACK:
        state, stack = _shuffle_in(state, stack), ()
        events.append(CardMoved(seat, None, stack_place(index), DEAL_PLACE))
    state = state._replace(stacks=replaced(state.stacks, index, stack), last_played=card)

    if winners := _emptied_stashes(state):
        events += (*_question(state), TurnEnded(seat))
        state = state._replace(winners=winners)
    return Outcome(state, tuple(events))


def skip(state: State) -> Outcome[State]:
    return _end_turn(state)


def set_out(state: State, out: frozenset[int]) -> Outcome[State]:
    return _carry_on(state._replace(out=out), was_waiting=not state.playing)


def add_seat(state: State) -> Outcome[State]:
    was_waiting = not state.playing
    if state.seats >= SEATS_IN_ONE_PACK:
        state = _shuffle_in(state, SET_AND_WILD * 2)
    if len(state.deal) < state.settings.stash:
        state = _gather_covered(state)
    return _carry_on(_deal_stash(state), was_waiting=was_waiting)


def _carry_on(state: State, *, was_waiting: bool) -> Outcome[State]:
    """After a change in who plays."""
    if winners := _emptied_stashes(state):
        return Outcome(state._replace(winners=winners))
    if was_waiting:
        return _pass_turn(state)
    return skip(state) if state.turn in state.out else Outcome(state)


def _lift(state: State, source: str) -> tuple[State, Card]:
    seat, index = state.turn, SOURCES.index(source)
    pile = piles_of(state, seat)[index]
    if source == STASH:
        return state._replace(stashes=replaced(state.stashes, seat, pile[:-1])), pile[-1]
    hand = replaced(state.hands[seat], index - 1, pile[:-1])
    return state._replace(hands=replaced(state.hands, seat, hand)), pile[-1]


def _question(state: State) -> tuple[QuestionDue, ...]:
    if state.settings.ask == "never":
        return ()
    if state.last_played is not None:
        return (QuestionDue(state.turn, state.last_played),)
    if state.settings.ask == "every-turn":
        return (QuestionDue(state.turn, top(state.stashes[state.turn])),)
    return ()


def _end_turn(state: State, *questions: QuestionDue) -> Outcome[State]:
    events: tuple[Event, ...] = (*questions, TurnEnded(state.turn))
    state = state._replace(last_played=None)
    if not state.playing:
        return Outcome(state, events)
    if _nothing_can_be_played(state):
        return Outcome(state._replace(winners=_winners_when_stuck(state)), events)
    return _pass_turn(state, *events)


def _pass_turn(state: State, *events: Event) -> Outcome[State]:
    seat = min(state.playing, key=lambda seat: (state.turn - 1 - seat) % state.seats)
    return _start_turn(state, seat, *events)


def _start_turn(state: State, seat: int, *events: Event) -> Outcome[State]:
    if len(state.deal) < HAND_PILES:
        state = _gather_covered(state)
    # Stashes, stacks and showing cards never hold the whole pack, so three cards are there.
    cards = state.deal[-HAND_PILES:][::-1]
    hand = tuple((*pile, card) for pile, card in zip(state.hands[seat], cards, strict=True))
    dealt = [
        CardMoved(seat, card, DEAL_PLACE, pile_place(seat, source))
        for source, card in zip(SOURCES[1:], cards, strict=True)
    ]
    state = state._replace(
        turn=seat, deal=state.deal[:-HAND_PILES], hands=replaced(state.hands, seat, hand)
    )
    return Outcome(state, (*events, *dealt))


def _deal_stash(state: State) -> State:
    size = state.settings.stash
    return state._replace(
        deal=state.deal[:-size],
        stashes=(*state.stashes, state.deal[-size:]),
        hands=(*state.hands, NO_HAND),
    )


def _shuffle_in(state: State, cards: Pile) -> State:
    deal, seed = shuffled(state.deal + cards, state.seed)
    return state._replace(deal=deal, seed=seed)


def _covered(state: State) -> Pile:
    return tuple(card for hand in state.hands for pile in hand for card in pile[:-1])


def _gather_covered(state: State) -> State:
    showing = tuple(tuple(pile[-1:] for pile in hand) for hand in state.hands)
    return _shuffle_in(state, _covered(state))._replace(hands=showing)


def _nothing_can_be_played(state: State) -> bool:
    playable = {*needs(state), WILD}
    showing = (top(pile) for seat in state.playing for pile in piles_of(state, seat))
    return (
        playable.isdisjoint(state.deal)
        and playable.isdisjoint(_covered(state))
        and playable.isdisjoint(showing)
    )


def _emptied_stashes(state: State) -> tuple[int, ...]:
    """The winners, if play has emptied the stashes that it has to."""
    if not state.settings.team:
        return () if state.stashes[state.turn] else (state.turn,)
    stashes = [state.stashes[seat] for seat in state.playing]
    return tuple(range(state.seats)) if stashes and not any(stashes) else ()


def _winners_when_stuck(state: State) -> tuple[int, ...]:
    smallest = min(map(len, state.stashes))
    return tuple(
        seat
        for seat, stash in enumerate(state.stashes)
        if state.settings.team or len(stash) == smallest
    )
