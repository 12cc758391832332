"""Checks a game's set-up, whether it comes from a form, the command line or the database."""

from collections.abc import Mapping
from typing import Any

from games.contract import MIN_PLAYERS, BadOptions, Game, Option, OptionValue

NO_OR_YES: tuple[tuple[OptionValue, str], ...] = ((False, "No"), (True, "Yes"))

TRUTH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


def card_counts(fewest: int, most: int) -> tuple[tuple[OptionValue, str], ...]:
    return tuple((n, "1 card" if n == 1 else f"{n} cards") for n in range(fewest, most + 1))


def clean_options(
    game: Game[Any, Any], players: int, options: Mapping[str, object]
) -> dict[str, OptionValue]:
    """Every option of the game, typed and with defaults filled in. Raises `BadOptions`."""
    if not MIN_PLAYERS <= players <= game.max_players:
        raise BadOptions(
            f"{game.name} needs {MIN_PLAYERS} to {game.max_players} players, not {players}."
        )
    names = [option.name for option in game.options]
    for name in options:
        if name not in names:
            raise BadOptions(
                f"{game.name} has no option {name[:40]!r}; choose from {_either(names)}."
            )
    return {
        option.name: _clean(option, options.get(option.name, option.default))
        for option in game.options
    }


def _clean(option: Option, given: object) -> OptionValue:
    word = str(given).strip().lower()
    if isinstance(option.default, bool):
        if word in TRUTH_WORDS:
            return TRUTH_WORDS[word]
    else:
        for value, _ in option.choices:
            if word == str(value):
                return value
    raise BadOptions(f"“{option.label}” ({option.name}) must be {_allowed(option)}.")


def _allowed(option: Option) -> str:
    if isinstance(option.default, bool):
        return "true or false"
    values = [str(value) for value, _ in option.choices]
    if isinstance(option.default, int):
        return f"a number from {values[0]} to {values[-1]}"
    return _either(values)


def _either(words: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
