"""How a Color Match position changes. docs/rules.md states the rules."""

from games.chance import shuffled
from games.color_match.moves import DRAW, END
from games.color_match.state import COLORS, Card, Pile, Settings, State, color_of
from games.contract import WILD, CardMoved, Event, Move, Outcome, QuestionDue, TurnEnded
from games.piles import replaced
from games.seated import next_seat

PACK: Pile = (*(f"{color}-{n}" for color in COLORS for n in range(1, 10)), *[WILD] * 4) * 2

DECK_PLACE = "deck"
PILE_PLACE = "pile"


def hand_place(seat: int) -> str:
    return f"hand-of-{seat}"


def setup(seats: int, settings: Settings, seed: int) -> State:
    cards, seed = shuffled(PACK, seed)
    deck = list(cards)
    hands = tuple(tuple(deck.pop() for _ in range(settings.hand)) for _ in range(seats))
    while deck[-1] == WILD:
        deck.insert(0, deck.pop())
    first = deck.pop()
    return State(settings, seed, tuple(deck), (first,), color_of(first), hands)


def play(state: State, move: Move) -> Outcome[State]:
    kind, _, named = move.partition("-")
    if move == DRAW:
        return _draw(state)
    if move == END:
        return _end_turn(state, *_question(state, state.settings.ask == "every-turn"))
    return _lay(state, WILD, named) if kind == "wild" else _lay(state, named, color_of(named))


def skip(state: State) -> Outcome[State]:
    return _end_turn(state)


def set_out(state: State, out: frozenset[int]) -> Outcome[State]:
    was_playing = state.turn not in state.out
    state = state._replace(out=out)
    if state.turn not in out:
        return Outcome(state)
    return _end_turn(state) if was_playing else Outcome(_pass_turn(state))


def add_seat(state: State) -> Outcome[State]:
    return set_out(_deal_in(state._replace(hands=(*state.hands, ()))), state.out)


def _draw(state: State) -> Outcome[State]:
    seat = state.turn
    refill = () if state.deck else (CardMoved(seat, None, PILE_PLACE, DECK_PLACE),)
    state = _give(state, seat, 1)._replace(has_drawn=True)
    drawn = CardMoved(seat, state.hands[seat][-1], DECK_PLACE, hand_place(seat), private=True)
    return Outcome(state, (*refill, drawn))


def _give(state: State, seat: int, count: int) -> State:
    if len(state.deck) < count:
        under, seed = shuffled(state.pile[:-1], state.seed)
        state = state._replace(deck=under + state.deck, pile=state.pile[-1:], seed=seed)
    hand = state.hands[seat] + state.deck[-count:]
    return state._replace(deck=state.deck[:-count], hands=replaced(state.hands, seat, hand))


def _lay(state: State, card: Card, color: str) -> Outcome[State]:
    seat, hand, changed = state.turn, list(state.hands[state.turn]), color != state.color
    hand.remove(card)
    hands = replaced(state.hands, seat, tuple(hand))
    state = state._replace(hands=hands, pile=(*state.pile, card), color=color)
    asks = changed or not hand or state.settings.ask == "every-turn"
    laid = CardMoved(seat, card, hand_place(seat), PILE_PLACE)
    events: tuple[Event, ...] = (laid, *_question(state, asks))
    if hand:
        return _end_turn(state, *events)
    return Outcome(state._replace(winners=(seat,), has_drawn=False), (*events, TurnEnded(seat)))


def _question(state: State, asks: bool) -> tuple[QuestionDue, ...]:
    if asks and state.settings.ask != "never":
        return (QuestionDue(state.turn, state.pile[-1], state.color),)
    return ()


def _end_turn(state: State, *events: Event) -> Outcome[State]:
    return Outcome(_pass_turn(state), (*events, TurnEnded(state.turn)))


def _pass_turn(state: State) -> State:
    state = _deal_in(state)
    waiting = [seat for seat, hand in enumerate(state.hands) if not hand]
    return state._replace(turn=next_seat(state, waiting), has_drawn=False)


def _deal_in(state: State) -> State:
    """Gives each latecomer a full hand, as soon as there are cards enough."""
    for seat, hand in enumerate(state.hands):
        if not hand and len(state.deck) + len(state.pile) - 1 >= state.settings.hand:
            state = _give(state, seat, state.settings.hand)
    return state
