"""`circledeck simulate`: plays games without a database, to check the rules or time a game."""

import argparse
import json
import os
import sys
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, NoReturn

from games.contract import BadOptions, Game, Json, Options, QuestionDue
from games.lengths import SECONDS_PER_QUESTION, measure, typical
from games.options import clean_options
from games.playout import play_out
from games.registry import GAMES

SUMMARY_GAMES = 100


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadOptions(f"{message[0].upper()}{message[1:]}; see {self.prog} --help.")


def main(argv: list[str]) -> int:
    try:
        lines = _lines(_parser().parse_args(argv))
    except BadOptions as problem:
        print(problem, file=sys.stderr)
        return 2
    try:
        for line in lines:
            print(line)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has enough. Python would complain as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def transcript(game: Game[Any, Any], players: int, options: Options, seed: int) -> Iterator[Json]:
    """One game, choosing uniformly among the legal moves."""
    options = clean_options(game, players, options)
    state = game.setup(players, options, seed)
    yield {
        "game": game.key,
        "players": players,
        "options": options,
        "state": game.transcript_state(state),
    }
    roll = Random(f"moves {seed}").random

    def any_move(position: object) -> str:
        legal = game.legal_moves(position)
        return legal[int(roll() * len(legal))]

    for seat, move, outcome in play_out(game, state, any_move):
        due = [event for event in outcome.events if isinstance(event, QuestionDue)]
        yield {
            "seat": seat,
            "legal": list(game.legal_moves(state)),
            "move": move,
            "ask": [{"seat": question.seat, "card": question.card} for question in due],
            "state": game.transcript_state(outcome.state),
        }
        state = outcome.state


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="circledeck simulate",
        description="Play games without people, and print how long they take or every move.",
        epilog=" ".join(
            f"Options of {key}: {', '.join(option.name for option in game.options)}."
            for key, game in GAMES.items()
        ),
    )
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, default=4, metavar="N", help="default: 4")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the first game's seed")
    parser.add_argument(
        "--games", type=int, metavar="K", help=f"default: {SUMMARY_GAMES}, or 1 for a transcript"
    )
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument(
        "--transcript", action="store_true", help="play at random and print a JSON line a move"
    )
    return parser


def _lines(args: argparse.Namespace) -> Iterable[str]:
    game = GAMES[args.game]
    options = clean_options(game, args.players, dict(map(_name_and_value, args.option)))
    games = args.games
    if games is None:
        games = 1 if args.transcript else SUMMARY_GAMES
    if games < 1:
        raise BadOptions("The number of games must be at least 1.")
    seeds = range(args.seed, args.seed + games)
    if not args.transcript:
        return _summary(game, args.players, options, seeds)
    return (
        json.dumps(line) for seed in seeds for line in transcript(game, args.players, options, seed)
    )


def _name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise BadOptions("Write each option as NAME=VALUE, such as ask=never.")
    return name.strip(), value


def _summary(game: Game[Any, Any], players: int, options: Options, seeds: range) -> Iterator[str]:
    lengths = [measure(game, players, options, seed) for seed in seeds]
    usual = typical(game, lengths)
    chosen = ", ".join(f"{name}={str(value).lower()}" for name, value in options.items())
    yield f"{game.name}, {players} players, {chosen}"
    yield f"Games played with sensible moves: {len(lengths)}"
    yield f"{'':10}{'median':>8}{'fewest':>8}{'most':>8}"
    for name in ("turns", "questions", "rounds"):
        counts = [getattr(length, name) for length in lengths]
        yield f"{name:10}{getattr(usual, name):8}{min(counts):8}{max(counts):8}"
    yield (
        f"About {usual.minutes} min, at {game.seconds_per_turn} s a turn"
        f" and {SECONDS_PER_QUESTION} s a question."
    )
