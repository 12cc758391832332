"""A short recorded game pins each game's shuffle, rules and transcript.

After a change that is meant, record it again with the command that the failure prints.
"""

import json
from pathlib import Path

import pytest

from games.registry import GAMES
from games.simulate import transcript

SEED = 4


@pytest.mark.parametrize("key", GAMES)
def test_a_game_plays_as_it_was_recorded(key):
    path = Path(__file__).with_name(f"{key}.jsonl")
    command = f"circledeck simulate {key} --players 2 --seed {SEED} --transcript"
    assert path.exists(), f"Record a short game: {command} --option NAME=VALUE > {path}"

    recorded = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    options = recorded[0]["options"]
    flags = " ".join(f"--option {name}={value}" for name, value in options.items())
    played = list(transcript(GAMES[key], recorded[0]["players"], options, SEED))
    assert played == recorded, f"To record it again: {command} {flags} > {path}"
