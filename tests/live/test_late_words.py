"""What a child sent still arrives after their link has died, and such a link reads nothing."""

from datetime import timedelta

import pytest
from django.db.models import F

from sessions.live.actions import RULES
from sessions.live.closing import end_at_last_activity
from sessions.live.models import LATE_WORDS_HOURS, DeadLink
from sessions.live.presence import Presence
from sessions.live.push.hub import hub
from sessions.live.screens.render import Gone
from sessions.roster.models import Membership
from tests.live.rooms import Running
from tests.live.wire import post_action, request

SCARED = "I am scared to go home"
LINE = [{"color": 1, "points": [1, 2, 3, 4]}]


def end(running):
    running.end()


def leave_it_open(running):
    end_at_last_activity(running.pk)


def move_the_seat(running):
    device = running.knock().identity.device_id
    assert running.console.do("let-in", device=device, seat=running.seat_pk("Maya"))["ok"]


def remove_the_tablet(running):
    device = running.seat("Maya").identity.device_id
    assert running.console.do("remove-device", device=device)["ok"]


@pytest.mark.parametrize("kill", [end, leave_it_open, move_the_seat, remove_the_tablet])
def test_words_and_a_drawing_arrive_unread_and_once(running, kill):
    response, maya = running.ask("Maya"), running.seat("Maya")
    kill(running)

    for _ in range(2):
        assert maya.send("type", id="same", response=response, answer=SCARED)["ok"]
    assert maya.send("draw", response=response, drawing=LINE)["ok"]

    stored = running.stored(response)
    assert (stored.answer, stored.drawing, stored.unread) == (SCARED, LINE, True)
    assert stored.outcome == "Typed"
    assert isinstance(maya.screen, Gone)


def test_a_dead_link_does_nothing_but_answer_what_its_child_had_been_asked(running):
    theos, maya = running.ask("Theo"), running.seat("Maya")
    move_the_seat(running)
    later = running.ask("Maya")

    for response in theos, later:
        assert not maya.send("type", response=response, answer=SCARED)["ok"]
    let_through = {name for name in RULES if "cannot" not in maya.send(name, at=1)["ignored"]}
    assert let_through == {"type", "draw"}


def test_late_words_join_those_from_the_childs_new_tablet(running):
    response, old = running.ask("Maya"), running.seat("Maya")
    move_the_seat(running)
    running.seat("Maya").do("type", response=response, answer="Nothing")
    running.console.do("read", response=response)

    assert old.send("type", response=response, answer=SCARED)["ok"]

    stored = running.stored(response)
    assert (stored.answer, stored.unread) == (f"Nothing\n{SCARED}", True)


@pytest.mark.parametrize("why", ["too late", "no consent"])
def test_a_dead_link_has_limits(running, why):
    response, maya = running.ask("Maya"), running.seat("Maya")
    if why == "no consent":
        Membership.objects.update(allows_words=False)
    leave_it_open(running)
    if why == "too late":
        DeadLink.objects.update(died_at=F("died_at") - timedelta(hours=LATE_WORDS_HOURS))

    assert not maya.send("type", response=response, answer=SCARED)["ok"]
    assert running.stored(response).answer == ""


def test_on_the_wire_a_dead_link_is_told_only_that_its_words_arrived(server, group):
    running = Running(group).deal()
    response, maya = running.ask("Maya"), running.seat("Maya")
    running.end()

    reply = post_action(
        server, maya, {"id": "a", "do": "type", "response": response, "answer": "Hi"}
    )

    assert (reply["ok"], set(reply)) == (True, {"ack", "ok", "gone", "ended", "clock"})
    for message in {"page": True}, {"have": ""}, {"action": {"id": "b", "do": "break"}}:
        assert set(request(server, maya.path, **message)) == {"gone", "ended"}


def test_wrap_up_names_every_tablet_that_is_offline_or_has_a_draft(
    running, client_of, owner, monkeypatch
):
    monkeypatch.setattr(hub, "presence", Presence())
    monkeypatch.setattr(hub, "writing", Presence())
    maya, theo, imani = (running.seat(n).identity.device_id for n in ("Maya", "Theo", "Imani"))
    client, path = client_of(owner), f"{running.console.path}wrap-up/"
    for device in maya, imani:
        hub.presence.hear(device)
    hub.writing.hear(maya)

    page = client.get(path).text

    assert "Maya</bdi> is still typing" in page
    assert "Theo</bdi>’s tablet" in page
    assert "Imani" not in page
    assert "seen everything" not in page
    hub.writing.note(maya, False)
    for device in maya, theo, imani:
        hub.presence.hear(device)
    assert "seen everything" in client.get(path).text
