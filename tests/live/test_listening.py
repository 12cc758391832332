"""In a question to everyone, what the adult records lands under the child whom they heard."""

import re

import pytest

from tests.live.clients import data_of
from tests.live.rooms import Running


def ask_everyone(running):
    assert running.console.do("ask", wording="One word for today?")["ok"]
    return {running.room.name_of(each.seat): each.response.pk for each in running.table.asking}


def jotting_for(running):
    return re.search(r"What <bdi>(\w+)</bdi> said", running.console.regions["jot"])[1]


def press(running, button):
    tag = re.search(rf'<button[^>]*id="{button}"[^>]*>', running.console.html)[0]
    assert running.console.tap(data_of(tag))["ok"]


@pytest.mark.parametrize("tap", ["said", "pass", "type", "break"])
def test_no_tap_of_a_childs_moves_the_console_on(running, tap):
    asked = ask_everyone(running)

    assert running.seat("Maya").do(tap, response=asked["Maya"], answer="Tired", on=True)["ok"]

    assert jotting_for(running) == "Maya"
    assert {int(each["response"]) for each in running.console.controls("said")} <= {asked["Maya"]}


def test_answered_next_child_confirms_the_child_who_spoke(running):
    asked = ask_everyone(running)
    running.seat("Maya").do("said", response=asked["Maya"])

    press(running, "said")

    outcomes = [running.stored(each).outcome for each in asked.values()]
    assert outcomes == ["Said it", "Not answered", "Not answered"]
    assert jotting_for(running) == "Theo"


def test_the_adult_turns_to_whoever_speaks_and_comes_round_to_the_rest(running):
    asked = ask_everyone(running)
    running.seat("Theo").do("type", response=asked["Theo"], answer="Tired")

    press(running, f"turn-to-{asked['Theo']}")
    assert "Tired" in running.console.regions["now"]
    press(running, "next-child")
    assert (jotting_for(running), running.stored(asked["Theo"]).unread) == ("Imani", False)
    press(running, "passed")
    assert jotting_for(running) == "Maya"
    press(running, "said")
    press(running, "go-on")

    assert [running.stored(each).outcome for each in asked.values()] == [
        "Said it",
        "Typed",
        "Passed",
    ]
    assert (running.console.phase, jotting_for(running)) == ("play", "Maya")


def test_the_jot_stays_when_the_last_childs_tap_takes_the_game_on(group):
    running = Running(group, self_paced=True).deal()
    for name, response in ask_everyone(running).items():
        running.seat(name).do("said", response=response)

    assert (running.console.phase, jotting_for(running)) == ("play", "Maya")


def test_going_on_invents_no_answer_for_the_one_who_is_left(running):
    asked = ask_everyone(running)
    for name in ("Maya", "Theo"):
        running.seat(name).do("break", on=True)

    press(running, "go-on")

    assert running.stored(asked["Imani"]).status == "withdrawn"


def test_another_card_begins_with_its_own_responses(running):
    asked = ask_everyone(running)
    press(running, "said")
    press(running, "swap")

    (said,) = running.console.controls("said")
    assert int(said["response"]) not in asked.values()
