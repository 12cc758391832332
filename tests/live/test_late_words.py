"""What a child sent still arrives after their link has died, and such a link reads nothing."""

import base64
import re
from datetime import timedelta

import orjson
import pytest
from django.db.models import F
from django.urls import reverse
from nacl.public import Box, PrivateKey, PublicKey

from questions.cards import Card
from sessions.live.actions import RULES
from sessions.live.actions.words import MAX_FURTHER_ANSWERS
from sessions.live.closing import end_at_last_activity
from sessions.live.models import LATE_WORDS_HOURS, DeadLink, Device
from sessions.live.presence import Presence
from sessions.live.push.hub import hub
from sessions.live.screens.render import Gone
from sessions.live.sealing import public_key
from sessions.paperwork.copies.gather.wanted import RecordsRequest
from sessions.paperwork.copies.steps import build_copy
from sessions.records.drawings import MAX_POINTS
from sessions.records.models import Response
from sessions.roster.models import Membership
from tests.live.rooms import Running
from tests.live.sealed import encrypt, line_of
from tests.live.wire import knock, post_action, request

SCARED = "I am scared to go home"
LINE = [{"color": 1, "points": [1, 2, 3, 4]}]


def answers():
    stored = Response.objects.order_by("pk")
    return [(each.outcome, each.answer, each.drawing, each.unread) for each in stored]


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
    for _ in range(2):
        assert maya.send("draw", id="other", response=response, drawing=LINE)["ok"]

    assert answers() == [("Typed", SCARED, [], True), ("Drew a picture", "", LINE, True)]
    assert isinstance(maya.screen, Gone)


def test_a_dead_link_does_nothing_but_answer_what_its_child_had_been_asked(running):
    theos, maya = running.ask("Theo"), running.seat("Maya")
    move_the_seat(running)
    later = running.ask("Maya")

    for response in theos, later:
        assert not maya.send("type", response=response, answer=SCARED)["ok"]
    let_through = {name for name in RULES if "cannot" not in maya.send(name, at=1)["ignored"]}
    assert let_through == {"type", "draw", "unsent"}


def test_words_from_the_old_and_the_new_tablet_are_all_kept_and_shown(running):
    response, old = running.ask("Maya"), running.seat("Maya")
    move_the_seat(running)
    old.send("type", response=response, answer="Nothing")
    running.console.do("read", response=response)

    assert running.seat("Maya").send("type", response=response, answer=SCARED)["ok"]

    assert answers() == [("Typed", "Nothing", [], False), ("Typed", SCARED, [], True)]
    assert set(Response.objects.values_list("child__name", "wording")) == {
        ("Maya", "How was lunch?")
    }
    assert SCARED in running.console.regions["history"]
    assert "Maya" in running.console.regions["alerts"]
    assert "read it first" in running.console.do("end")["message"]


def test_a_tapped_choice_stays_apart_from_typed_words(group):
    running = Running(group, cards=[Card("Which?", choices=("Sun", "Rain"))]).deal().lay_out()
    response, maya = running.take_turn(), running.seat("Maya")
    maya.do("choose", response=response, choice=2)

    assert maya.send("type", response=response, answer=SCARED)["ok"]

    assert answers() == [("Chose", "Rain", [], False), ("Typed", SCARED, [], True)]


def test_one_question_takes_many_answers_but_not_without_end(running):
    response, maya = running.ask("Maya"), running.seat("Maya")
    for number in range(1 + MAX_FURTHER_ANSWERS):
        assert maya.send("type", response=max(running.room.responses), answer=f"No. {number}")["ok"]

    assert "tell your group leader" in maya.send("type", response=response, answer="Hi")["message"]


@pytest.mark.parametrize("why", ["flagged before", "flagged after", "held back"])
def test_a_further_answer_is_withheld_with_the_first(running, owner, why):
    response, maya, console = running.ask("Maya"), running.seat("Maya"), running.console
    child = running.stored(response).child
    maya.send("type", response=running.ask("Maya", "Any pets?"), answer="A purple giraffe")
    maya.send("type", response=response, answer="He shouts")
    if why == "flagged before":
        console.do("flag", response=response)
    elif why == "held back":
        child.copy_choices.create(kind="held_back", key=f"answer-{response}")
    maya.send("type", response=response, answer=SCARED)
    maya.send("draw", response=response, drawing=LINE)
    if why == "flagged after":
        console.do("flag", response=response)
    if why != "held back":
        shown = console.do("ask-to-show", response=max(running.room.responses))
        assert "part of a concern" in shown["message"]
    leave_it_open(running)

    copy = build_copy(RecordsRequest(child, owner), owner).text()

    assert "purple giraffe" in copy
    assert "scared" not in copy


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


def kept_box(viewer, action, key=None):
    own, public = PrivateKey.generate(), PublicKey(public_key())
    kept = {"slug": viewer.identity.slug, "key": key or line_of(viewer.path).key, "action": action}
    box = encrypt(Box(own, public), orjson.dumps(kept), direction=b"\3")
    return base64.b64encode(bytes(own.public_key) + box).decode()


def test_a_kept_box_delivers_once_and_only_with_its_links_key(server, group):
    running = Running(group).deal()
    response, maya = running.ask("Maya"), running.seat("Maya")
    stroke = {"color": 5, "points": [800, 500] * 8}
    largest = [stroke] * (MAX_POINTS // 8)
    action = {"id": "a", "do": "draw", "response": response, "drawing": largest}
    running.end()

    whole = kept_box(maya, action)
    for box in kept_box(maya, action, key="0" * 64), whole[:-8], "", "é", 7, kept_box(maya, None):
        assert knock(server, kept=box) == {"ok": False}
    for _ in range(2):
        assert knock(server, kept=whole) == {"ok": True, "retry": False}

    assert answers() == [("Drew a picture", "", largest, True)]


@pytest.fixture
def wrap_up(running, client_of, owner, monkeypatch):
    """Opens the drawer, on a server that has heard from no tablet yet."""
    monkeypatch.setattr(hub, "presence", Presence())
    monkeypatch.setattr(hub, "writing", Presence())
    client = client_of(owner)
    return lambda: client.get(f"{running.console.path}wrap-up/").text


def test_wrap_up_names_a_child_until_their_draft_is_sent(running, wrap_up):
    response, maya = running.ask("Maya"), running.seat("Maya")
    running.seat("Theo")
    hub.presence.hear(running.seat("Imani").identity.device_id)
    assert maya.send("unsent", way="type", response=response, on=True)["ok"]

    page = wrap_up()
    assert "Maya</bdi>’s tablet went quiet with an answer" in page
    assert "Theo</bdi>’s tablet." in page
    assert "Imani" not in page
    hub.presence.hear(maya.identity.device_id)
    assert "Maya</bdi> began an answer" in wrap_up()
    hub.writing.hear(maya.identity.device_id)
    assert "Maya</bdi> is still typing" in wrap_up()

    move_the_seat(running)
    running.seat("Maya").send("type", response=response, answer="Nothing")
    assert "Maya</bdi> left an answer on their earlier tablet" in wrap_up()
    maya.send("type", response=response, answer=SCARED)
    assert "earlier tablet" not in wrap_up()


def test_wrap_up_asks_only_the_child_with_a_draft_and_forgets_one_thrown_away(running, wrap_up):
    response, maya, theo = running.ask("Maya"), running.seat("Maya"), running.seat("Theo")
    before = maya.html, theo.html
    for tablet in maya, theo:
        hub.presence.hear(tablet.identity.device_id)
        tablet.send("unsent", way="draw", response=response, on=True)
    assert "seen everything" not in wrap_up()

    assert running.console.do("ask-for-unsent")["ok"]

    assert (maya.html == before[0], theo.html == before[1]) == (False, True)
    maya.send("unsent", way="draw", response=response, on=False)
    assert "seen everything" in wrap_up()


def test_a_computer_that_is_handed_over_gives_one_sign_for_a_break_or_unread_words(running):
    running.console.do("table-screen", table=running.table.row.pk, hand_over=True)
    computer = running.viewer(Device.objects.get(own="handed-over"))
    running.console.do("table-screen", table=running.table.row.pk)
    window = running.viewer(Device.objects.get(own="window"))
    response, maya, theo = running.ask("Maya"), running.seat("Maya"), running.seat("Theo")
    calm = computer.regions["aside"]

    theo.do("break", on=True)
    sign = computer.regions["aside"]
    theo.do("break", on=False)
    assert computer.regions["aside"] == calm
    maya.do("type", response=response, answer=SCARED)

    assert computer.regions["aside"] == sign
    assert "Check the console" in sign
    assert all("Check the console" not in each.html for each in (window, maya, theo))
    running.console.do("read", response=response)
    assert computer.regions["aside"] == calm


def test_after_the_session_tells_of_answers_that_it_does_not_show(running, client_of, owner):
    response, maya = running.ask("Maya"), running.seat("Maya")
    running.end()
    maya.send("type", response=response, answer="Nothing")
    client, path = client_of(owner), reverse("paperwork:after-session", args=[running.pk])
    asks = re.search(r'hx-get="([^"]*shown=[^"]*)"', client.get(path).text)[1] + "&told=0"
    headers = {"HX-Request": "true", "HX-Target": "arrivals"}
    assert client.get(asks, headers=headers).status_code == 204

    maya.send("type", response=response, answer=SCARED)

    notice = client.get(asks, headers=headers).text
    assert "1 new answer has come" in notice
    assert not re.search("Maya|scared", notice)
    client.post(reverse("paperwork:read-answers", args=[running.pk]), {"answers": response})
    assert answers() == [("Typed", "Nothing", [], False), ("Typed", SCARED, [], True)]


def test_further_answers_count_as_one_in_the_note(running, client_of, owner):
    response, maya = running.ask("Maya"), running.seat("Maya")
    for text in ("one", "two", "two"):
        assert maya.send("type", response=response, answer=text)["ok"]
    end_at_last_activity(running.pk)

    note = reverse("paperwork:note", args=[running.pk, running.stored(response).child_id])
    assert sorted(Response.objects.values_list("answer", flat=True)) == ["one", "two"]
    assert "1 answer, 0 passes" in client_of(owner).get(note).text
