"""How long a game takes, from seeded games with sensible play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import median
from typing import Any

from games.contract import Game, Options, OptionValue, QuestionDue, RoundEnded, TurnEnded
from games.options import clean_options
from games.playout import play_out

SECONDS_PER_QUESTION = 60
"""An assumption, like each game's `seconds_per_turn`: nobody timed real groups."""

# The set-up page waits for an estimate, so it starts no further game after this many moves.
MOVE_BUDGET = 4500


@dataclass(frozen=True)
class Length:
    moves: int
    turns: int
    questions: int
    rounds: int


@dataclass(frozen=True)
class Estimate:
    turns: int
    questions: int
    rounds: int
    minutes: int


def estimate(game: Game[Any, Any], players: int, options: Options) -> Estimate:
    """The same every time. Raises `BadOptions`."""
    return _estimate(game, players, tuple(clean_options(game, players, options).items()))


@lru_cache(maxsize=4096)
def _estimate(
    game: Game[Any, Any], players: int, options: tuple[tuple[str, OptionValue], ...]
) -> Estimate:
    lengths: list[Length] = []
    while sum(length.moves for length in lengths) < MOVE_BUDGET:
        lengths.append(measure(game, players, dict(options), seed=len(lengths)))
    return typical(game, lengths)


def measure(game: Game[Any, Any], players: int, options: Options, seed: int) -> Length:
    """Plays one game by the suggested moves."""
    steps = list(play_out(game, game.setup(players, options, seed), game.suggest))
    events = Counter(type(event) for _, _, outcome in steps for event in outcome.events)
    return Length(len(steps), events[TurnEnded], events[QuestionDue], events[RoundEnded] + 1)


def typical(game: Game[Any, Any], lengths: Sequence[Length]) -> Estimate:
    turns = round(median(length.turns for length in lengths))
    questions = round(median(length.questions for length in lengths))
    rounds = round(median(length.rounds for length in lengths))
    seconds = turns * game.seconds_per_turn + questions * SECONDS_PER_QUESTION
    return Estimate(turns, questions, rounds, minutes=max(1, round(seconds / 60)))
