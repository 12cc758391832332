"""Wrap up says how many questions wait, and can ask them."""

import pytest

from tests.live.rooms import Running


@pytest.mark.parametrize("step", ["play", "close"])
def test_the_questions_of_a_rounds_end_are_counted_and_asked(group, client_of, step):
    running, client = Running(group, "garbage", {"size": 2}).deal(), client_of(group.owner)

    def wrap_up():
        return client.get(f"/console/{running.pk}/wrap-up/").text

    assert "still waiting" not in wrap_up()
    running.play_until("round")
    running.console.do("step", step=step)
    assert "3 questions are still waiting" in wrap_up()

    for left in ("3 questions are", "2 questions are", "1 question is"):
        assert f"{left} still waiting" in wrap_up()
        assert running.console.do("ask-waiting")["ok"]
        assert running.table_screen().phase == "question"
        running.console.do("go-on")

    assert "still waiting" not in wrap_up()
    assert "No question" in running.console.do("ask-waiting")["message"]
    assert [status for _name, status in running.statuses()] == ["answered"] * 3
