"""A way of asking for short games, which can end before every child has had a question."""

from typing import Any, Protocol, Self, TypeVar

from games.contract import Outcome, QuestionDue
from games.seated import Seated

NOBODY_MISSED = "nobody-missed"


class Asking(Seated, Protocol):
    @property
    def settings(self) -> Any: ...

    @property
    def asked(self) -> frozenset[int]: ...

    def _replace(self, *, asked: frozenset[int]) -> Self: ...


State = TypeVar("State", bound=Asking)


def ask_the_rest(outcome: Outcome[State]) -> Outcome[State]:
    """Notes who was asked and, when the game ends, asks those who were not."""
    state = outcome.state
    if state.settings.ask != NOBODY_MISSED:
        return outcome
    asked = state.asked | {event.seat for event in outcome.events if isinstance(event, QuestionDue)}
    missed = sorted(set(range(state.seats)) - asked - state.out) if state.winners else []
    questions = (QuestionDue(seat, None) for seat in missed)
    return Outcome(state._replace(asked=asked), (*outcome.events, *questions))
