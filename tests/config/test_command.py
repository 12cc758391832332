import json
import os
import socket

import pytest

from config import environment
from tests.hosting.laptops import contents, database_in, refusal
from tests.server import circledeck

SERVE = ("--host", "127.0.0.1", "--no-browser", "--port")


def test_simulate_needs_no_data_folder(tmp_path):
    unused = tmp_path / "data"

    finished = circledeck("simulate", "garbage", "--games", 1, env={"CIRCLEDECK_DATA": unused})

    assert "Games played with sensible moves: 1" in finished.stdout
    assert not unused.exists()


def test_deck_read_prints_the_cards_and_stores_nothing(tmp_path):
    unused, deck = tmp_path / "data", tmp_path / "deck.txt"
    deck.write_text("What makes a cat purr?\n")

    finished = circledeck("deck", "read", deck, env={"CIRCLEDECK_DATA": unused})

    assert json.loads(finished.stdout)["cards"][0]["text"] == "What makes a cat purr?"
    assert not unused.exists()


def test_manage_takes_the_data_folder_before_its_name_too(laptop):
    count = "print(Child.objects.count())"

    finished = circledeck("--data", laptop, "manage", "shell", "-v", "0", "-c", count)

    assert finished.stdout == "2\n"


def test_a_busy_port_gets_one_sentence(laptop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        finished = circledeck("--data", laptop, *SERVE, port)

    assert refusal(finished) == f"Port {port} is already in use, so choose another with --port."


def test_an_unwritable_data_folder_gets_one_sentence(tmp_path):
    # Permissions would not stop root, which CI may be.
    (tmp_path / "file").touch()

    finished = circledeck("--data", tmp_path / "file" / "data", *SERVE, 0)

    assert refusal(finished).startswith("Circledeck cannot write to the data folder")


def test_the_demo_refuses_a_folder_with_real_records(laptop):
    before = contents(database_in(laptop))

    finished = circledeck("demo", "--data", laptop, *SERVE, 0)

    assert "holds real records" in refusal(finished)
    assert contents(database_in(laptop)) == before


@pytest.mark.parametrize(
    ("args", "env", "said"),
    [
        (["--cert", os.devnull], {}, "both --cert and --key"),
        (["--cert", os.devnull, "--key", os.devnull], {}, "readable PEM certificate"),
        ([], {"DATABASE_URL": "nonsense"}, "DATABASE_URL must look like"),
        ([], {"DATABASE_URL": "sqlite://"}, "DATABASE_URL must look like"),
        ([], {"CIRCLEDECK_IDLE_MINUTES": "1 hour"}, "must be a whole number"),
        ([], {"REDIS_URL": "nonsense"}, "REDIS_URL must look like"),
        ([], {"CIRCLEDECK_PUBLIC_URL": "http://school.test/x"}, "must look like https://"),
    ],
)
def test_a_wrong_setting_gets_one_sentence(tmp_path, args, env, said):
    assert said in refusal(circledeck("--data", tmp_path, *args, *SERVE, 0, env=env))


def test_a_wrong_flag_gets_one_line():
    finished = circledeck("--port", "99999")

    assert finished.returncode == 2
    assert finished.stderr.count("\n") == 1
    assert "a port is a number up to 65535" in finished.stderr


@pytest.mark.parametrize("command", [["simulate"], ["deck", "read", "cards.txt"]])
def test_a_command_with_flags_of_its_own_must_come_first(tmp_path, command):
    finished = circledeck("--data", tmp_path, *SERVE, 0, *command)

    assert finished.returncode == 2
    assert finished.stderr.startswith(f"Put {command[0]} first")


def test_manage_is_an_ordinary_word_after_another_command(laptop):
    assert "cannot read manage" in refusal(circledeck("restore", "manage", "--data", laptop))


def test_a_password_reset_in_a_mistyped_folder_gets_one_sentence(tmp_path):
    finished = circledeck("manage", "--data", tmp_path, "reset_password", "owner")

    assert f"no Circledeck data in {tmp_path}" in refusal(finished)


@pytest.mark.parametrize(("given", "address"), [("localhost", "127.0.0.1"), ("[::1]", "::1")])
def test_the_host_variable_takes_what_an_address_bar_shows(monkeypatch, given, address):
    monkeypatch.setenv("CIRCLEDECK_HOST", given)

    assert environment.host() == address
