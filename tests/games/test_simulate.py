import json
import subprocess
import sys
from pathlib import Path

import pytest

from games.playout import play_out
from games.registry import GAMES
from games.simulate import main

ROOT = Path(__file__).parents[2]
STATE_KEYS = {
    "royal-rage": "turn deal stacks stashes hands winners",
    "garbage": "turn deck discard held layouts starts round_winner winners",
}


@pytest.fixture
def transcript(capsys):
    def run(arguments):
        assert main([*arguments.split(), "--transcript"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize("key", STATE_KEYS)
def test_a_transcript_has_exactly_the_documented_keys(transcript, key):
    first, *moves = transcript(f"{key} --players 2 --seed 3")
    assert list(first) == ["game", "players", "options", "state"]
    assert list(first["options"]) == [option.name for option in GAMES[key].options]
    for line in moves:
        assert list(line) == ["seat", "legal", "move", "ask", "state"]
        assert line["move"] in line["legal"]
        assert set(line["state"]) == set(STATE_KEYS[key].split())
    assert [bool(line["state"]["winners"]) for line in moves[-2:]] == [False, True]


def test_several_games_use_consecutive_seeds(transcript):
    game = "garbage --players 3 --option size=2"
    both = transcript(f"{game} --seed 7 --games 2")
    assert both == transcript(f"{game} --seed 7") + transcript(f"{game} --seed 8")


def test_without_transcript_it_sums_up_the_lengths(capsys):
    assert main(["royal-rage", "--players", "2", "--games", "1", "--option", "stash=5"]) == 0
    game = GAMES["royal-rage"]
    moves = [move for _, move, _ in play_out(game, game.setup(2, {"stash": 5}, 0), game.suggest)]
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["turns", *[str(moves.count("end") + 1)] * 3] in rows


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "chess",
        "garbage --players 9",
        "garbage --players many",
        "garbage --games 0",
        "garbage --option size",
        "garbage --option stash=5",
        "royal-rage --option stash=0 --transcript",
    ],
)
def test_bad_arguments_get_one_line_and_a_failure(capsys, arguments):
    assert main(arguments.split()) != 0
    printed = capsys.readouterr()
    assert (printed.out, len(printed.err.splitlines())) == ("", 1)


def test_a_reader_that_stops_early_gets_no_traceback():
    script = "from games.simulate import main; raise SystemExit(main(['garbage', '--transcript']))"
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
