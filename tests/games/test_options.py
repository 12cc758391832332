import pytest

from games.contract import BadOptions
from games.lengths import estimate
from games.options import clean_options
from games.registry import GAMES

ROYAL_RAGE, GARBAGE = GAMES["royal-rage"], GAMES["garbage"]


def test_missing_options_take_the_printed_defaults():
    assert clean_options(ROYAL_RAGE, 2, {}) == {
        "stash": 10,
        "may_stop": False,
        "ask": "last-card",
        "team": False,
    }
    assert clean_options(GARBAGE, 2, {}) == {
        "size": 10,
        "any_run": False,
        "one_round": False,
        "ask": "round-end",
    }


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_choice_comes_back_from_a_form_as_it_was(game):
    for option in game.options:
        for value, _ in option.choices:
            cleaned = clean_options(game, 2, {option.name: str(value)})[option.name]
            assert (cleaned, type(cleaned)) == (value, type(value))


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (9, {}, "needs 2 to 8 players, not 9"),
        (1, {}, "needs 2 to 8 players, not 1"),
        (2, {"stash": 0}, "a number from 3 to 10"),
        (2, {"stash": "9" * 5000}, "a number from 3 to 10"),
        (2, {"stash": None}, "a number from 3 to 10"),
        (2, {"team": "maybe"}, "true or false"),
        (2, {"ask": "\0"}, "last-card, nobody-missed, every-turn or never"),
        (2, {"size\n": 3}, "choose from stash, may_stop, ask or team"),
    ],
)
def test_a_bad_set_up_gets_one_plain_sentence(players, options, message):
    with pytest.raises(BadOptions, match=rf"\A.{{,60}}{message}\.\Z"):
        ROYAL_RAGE.setup(players, options, seed=0)


def test_true_is_not_a_size():
    with pytest.raises(BadOptions):
        clean_options(GARBAGE, 2, {"size": True})


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_short_preset_is_shorter_and_fits_a_half_hour_with_four_players(game):
    short = estimate(game, 4, game.short_preset)
    assert short.minutes < estimate(game, 4, {}).minutes
    assert short.minutes <= 30


def test_an_estimate_counts_turns_questions_and_rounds():
    length = estimate(GARBAGE, 2, {"size": "3"})
    assert 25 <= length.turns <= 45
    assert length.rounds in (3, 4)
    assert length.questions == 2 * length.rounds
    assert estimate(GARBAGE, 2, {"size": 3, "ask": "never"}).minutes < length.minutes
