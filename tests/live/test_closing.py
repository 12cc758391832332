"""Sessions that were left open, slept through, or lost their adult."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from sessions.live.models import Action, Match
from sessions.records.models import QuickNote, Response, Session
from sessions.staff.accounts import set_active
from tests.factories import FacilitatorFactory
from tests.live.rooms import Running, children_named
from tests.safeforms.pages import confirm


def remove(client, pk):
    page = reverse("paperwork:correct-session", args=[pk])
    confirm(client, reverse("paperwork:remove-session", args=[pk]), on=page)


@pytest.fixture
def wait(time_machine):
    """`wait(minutes=5)` moves the clock on."""
    time_machine.move_to(timezone.now())
    return lambda **time: time_machine.shift(timedelta(**time))


def play_for(running, wait, minutes):
    for _ in range(minutes // 5):
        wait(minutes=5)
        assert running.console.do("note", text="Going well")["ok"]


def minutes_in(pk):
    session = Session.objects.get(pk=pk)
    children = dict(session.attendance.values_list("child__name", "minutes"))
    return session.minutes, session.length_is_estimate, children


def test_a_late_end_counts_each_child_until_the_last_activity(group, wait):
    running = Running(group, children=children_named(group, "Maya", "Imani"))
    play_for(running, wait, 10)
    running.console.do("away", seat=running.seat_pk("Imani"), away="left")
    play_for(running, wait, 10)
    running.console.do("away", seat=running.seat_pk("Imani"), away="")
    running.console.do("add-child", child=children_named(group, "Theo")[0].pk)
    play_for(running, wait, 10)
    wait(hours=5)
    running.end()

    assert minutes_in(running.pk) == (30, True, {"Maya": 30, "Theo": 10, "Imani": 20})
    assert Session.objects.get().group_size == 3


def test_home_offers_to_end_an_idle_session_only(client_of, owner, group, wait):
    running = Running(group)
    end = reverse("live:end-left-open", args=[running.pk])
    play_for(running, wait, 20)
    assert end not in client_of(owner).get("/").text
    assert "in use again" in client_of(owner).post(end, follow=True).text

    wait(hours=2)
    assert end in client_of(owner).get("/").text
    for _ in range(2):
        assert client_of(owner).post(end).url == running.console.path

    assert minutes_in(running.pk)[:2] == (20, True)
    assert running.room.has_ended
    assert "20 min (estimated)" in client_of(owner).get(f"/groups/{group.pk}/").text


def test_a_new_day_is_a_new_session_and_unread_words_are_announced(client_of, owner, group, wait):
    old = Running(group).deal()
    answer = Response.objects.get(pk=old.ask("Maya"))
    play_for(old, wait, 25)
    Response.objects.filter(pk=answer.pk).update(answer="I am scared", how="typed", unread=True)
    wait(days=7)
    start = reverse("live:set-up", args=[group.pk])
    assert start in client_of(owner).get("/").text
    assert "Today needs a session of its own" in client_of(owner).get(start).text

    new = Running(group, carry_on=True)

    assert list(Session.objects.filter(ended_at=None)) == [new.room.session]
    assert minutes_in(old.pk)[:2] == (25, True)
    assert "Words that nobody has read" in client_of(owner).get("/").text


def test_a_closed_accounts_session_pauses_for_a_colleague_or_else_ends(group, owner, colleague):
    running, administrator = Running(group).deal(), FacilitatorFactory(is_superuser=True)

    set_active(owner, False, by=administrator)
    assert running.console_of(colleague).phase == "paused"

    set_active(colleague, False, by=administrator)
    assert running.room.has_ended


def test_a_session_started_by_mistake_leaves_no_game_behind(client_of, owner, group):
    running = Running(group).deal()
    running.end()
    remove(client_of(owner), running.pk)
    assert (Session.objects.count(), Match.objects.count()) == (0, 0)


def test_a_game_that_another_session_played_outlives_a_removal(client_of, owner, group):
    Running(group).deal().end()
    mistake = Running(group, carry_on=True)
    mistake.end()
    remove(client_of(owner), mistake.pk)
    assert (Session.objects.count(), Match.objects.filter(finished=False).count()) == (1, 1)


def test_ending_drops_the_log_and_whatever_is_sent_again_counts_once(running):
    maya, console = running.seat("Maya"), running.console
    move = console.message_for({"do": "move", "move": "stash-0"})
    note = console.message_for({"do": "note", "text": "Waited for her turn"})

    def send(viewer, message):
        return running.gate.act(viewer.identity, message).reply

    assert all(send(console, message)["ok"] for message in (move, note))
    response = running.play("end").table.speaker.response.pk
    late = maya.message_for({"do": "type", "response": response, "answer": "I count to ten"})
    state = running.state()

    running.end()

    assert [action.name for action in Action.objects.all()] == ["end"]
    assert "ignored" in send(console, move)
    assert send(console, note)["ok"]
    assert all(send(maya, late)["ok"] for _ in range(2))
    assert (running.state(), QuickNote.objects.count()) == (state, 1)
    assert running.stored(response).answer == "I count to ten"
