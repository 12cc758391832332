"""What somebody can do with a link's address and a recording, on the real server: nothing."""

import math
import re
from base64 import b64decode
from types import SimpleNamespace

import pytest
from django.db.models import F
from websockets.exceptions import ConnectionClosed

from questions.models import Upload
from sessions.live import replays
from sessions.live.models import Action, Device, Room
from sessions.live.push.messages import MAX_BYTES
from sessions.live.replays import FRESH_FOR_MS, Replays
from sessions.records.models import CheckIn, Feeling
from sessions.roster.models import Membership
from sessions.staff.models import Failure
from tests.live.clients import PATIENCE, open_socket
from tests.live.rooms import Running
from tests.live.sealed import TO_TABLET, beside, encrypt, line_of, new_line, now, text_of
from tests.live.wire import fetch, knock, request, socket_of, without_the_time

pytestmark = pytest.mark.usefixtures("server")

FIRST_MOVE = {"do": "move", "move": "stash-0"}


def post(server, link, data):
    return fetch(server, beside(link, "sealed/"), body=data)


def stored():
    return Room.objects.get().revision, Action.objects.count(), Device.objects.count()


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def test_the_shell_is_the_same_for_every_link_and_sets_no_cookie(server, running):
    links = [running.seat("Maya").path, running.table_screen().path, "/s/never-made/"]

    pages = [fetch(server, link) for link in links]

    assert len({without_the_time(page.text) for page in pages}) == 1
    assert not re.search("Maya|Reyes", pages[0].text)
    assert not any(page.cookies for page in pages)


def test_what_is_damaged_reflected_or_plain_changes_nothing_and_gets_no_answer(server, running):
    maya = running.seat("Maya")
    line, tap = line_of(maya.path), {"action": maya.message_for(FIRST_MOVE)}
    good = line.pack(tap)
    refused = [
        *(flipped(good, at) for at in (0, 1, 23, 24, 40, len(good) - 1)),
        *(b"", good[:-1], good[:40], good + bytes(1024), good[24:]),
        text_of(tap),
        new_line().pack(tap),
        line_of(running.seat("Theo").path).pack(tap),
        post(server, maya.path, line.pack({"page": True})).content,
        encrypt(line.box, text_of(tap), TO_TABLET),
        line.pack(tap | {"more": "x" * MAX_BYTES}),
        line.pack(tap | {"clock": None}),
        *(encrypt(line.box, text) for text in (b"{", b"[]", b"\xff", b"[" * 100_000, b"1" * 5000)),
    ]
    before = stored()

    with socket_of(server, maya) as tablet:
        for data in refused:
            answer = post(server, maya.path, data)
            assert (answer.status, answer.content) == (400, b"")
            tablet.socket.send(data)
        tablet.socket.send(text_of(tap).decode())
        tablet.socket.send(line.pack({}))
        assert set(tablet.receive()) == {"clock"}
        assert stored() == before

        tablet.socket.send(good)
        assert tablet.reply_to(tap["action"])["ok"]


@pytest.mark.parametrize("restarts", [False, True], ids=["same process", "after a restart"])
def test_an_action_that_was_refused_is_not_taken_when_it_is_replayed(server, running, restarts):
    response, maya = running.ask("Maya"), running.seat("Maya")
    Membership.objects.update(allows_words=False)
    typed = {"id": "b", "do": "type", "response": response, "answer": "Not fine"}
    recorded = line_of(maya.path).pack({"action": typed})
    assert not line_of(maya.path).unpack(post(server, maya.path, recorded).content)["ok"]
    for membership in Membership.objects.all():
        membership.allows_words = True
        membership.save()
    if restarts:
        server.restart()

    assert line_of(maya.path).unpack(post(server, maya.path, recorded).content)["stale"]

    assert running.stored(response).answer == ""
    assert request(server, maya.path, action=typed)["ok"]


@pytest.mark.parametrize("off_by", [-2 * FRESH_FOR_MS, 2 * FRESH_FOR_MS, 10**30])
def test_a_message_from_another_time_is_told_only_the_time(server, running, off_by):
    maya = running.seat("Maya")
    tap, before = maya.message_for(FIRST_MOVE), stored()

    answer = request(server, maya.path, action=tap, clock=now() + off_by)

    assert (set(answer), stored()) == ({"stale", "clock"}, before)
    assert request(server, maya.path, action=tap, clock=answer["clock"])["ok"]


@pytest.mark.parametrize("dated", [100 * FRESH_FOR_MS - 1, 100 * FRESH_FOR_MS])
def test_a_message_is_admitted_once_however_long_the_replay_waits(monkeypatch, time_machine, dated):
    seen = Replays()
    monkeypatch.setattr(replays, "time", SimpleNamespace(monotonic=lambda: math.inf))

    def is_admitted_after(milliseconds):
        # The middle of that millisecond, so that rounding cannot give the one before.
        time_machine.move_to((dated + milliseconds + 0.5) / 1000, tick=False)
        seen.admit(b"another", dated + milliseconds)
        return seen.admit(b"nonce", dated)

    waits = range(-FRESH_FOR_MS, 4 * FRESH_FOR_MS, 500)
    assert [wait for wait in waits if is_admitted_after(wait)] == [-FRESH_FOR_MS]


def test_a_socket_opened_with_a_recording_gets_no_screen_and_is_hung_up_on(server, running):
    maya = running.seat("Maya")
    line = line_of(maya.path)
    hello = line.pack({})
    with open_socket(server.url + maya.path) as own:
        own.send(hello)
        assert "regions" in line.unpack(own.recv(PATIENCE))

    with open_socket(server.url + maya.path) as stranger:
        stranger.send(hello)
        stranger.send(line.pack({"clock": now() - 2 * FRESH_FOR_MS}))
        running.play("stash-0")
        received = [line.unpack(stranger.recv(PATIENCE)) for _ in range(2)]
        with pytest.raises(ConnectionClosed):
            stranger.recv(PATIENCE)

    assert [set(each) for each in received] == [{"stale", "clock"}] * 2


def test_no_length_tells_one_check_in_from_another(server, group):
    running, lengths = Running(group), set()
    running.console.do("step", step="check-in")
    maya = running.seat("Maya")

    for feeling in Feeling:
        CheckIn.objects.all().delete()
        Room.objects.update(revision=F("revision") + 1)
        check_in = {"do": "check-in", "moment": "in", "feeling": feeling.value, "size": "3"}
        sent = line_of(maya.path).pack({"action": maya.message_for(check_in)})
        lengths.add((len(sent), len(post(server, maya.path, sent).content)))
        assert CheckIn.objects.get().feeling == feeling

    assert len(lengths) == 1


def test_a_picture_comes_sealed_and_only_to_a_link_that_is_alive(server, running):
    maya, upload = running.seat("Maya"), Upload.objects.create(content=b"pixels")

    assert b64decode(request(server, maya.path, picture=upload.key)["picture"]) == b"pixels"
    assert request(server, maya.path, picture="0" * 32) == {}
    assert "picture" not in request(server, maya.path, picture="\0")
    running.end()
    assert "picture" not in request(server, maya.path, picture=upload.key)


@pytest.mark.parametrize("way", ["code", "card"])
def test_a_recorded_knock_never_asks_to_come_in_again(server, running, group, way):
    secret = running.room.row.code if way == "code" else group.memberships.first().card_key
    line, public_key = new_line(), fetch(server, "/join/knock/").content
    box = line.pack_knock({way: secret}, public_key)
    assert "link" in line.unpack(fetch(server, "/join/knock/", body=box).content)
    assert running.console.do("remove-device", device=Device.objects.get().pk)["ok"]
    old = line.pack_knock({way: secret, "clock": now() - 2 * FRESH_FOR_MS}, public_key)
    # As it would reach a process that has not seen its nonce.
    elsewhere = line.pack_knock({way: secret}, public_key)

    for data in box, old, elsewhere:
        assert "link" not in line.unpack(fetch(server, "/join/knock/", body=data).content)

    assert not Device.objects.exists()


def test_a_knock_whose_answer_was_lost_makes_one_tablet(server, running):
    key = new_line()
    public_key, code = fetch(server, "/join/knock/").content, running.room.row.code

    boxes = [key.pack_knock({"code": code}, public_key) for _ in range(2)]
    links = {key.unpack(fetch(server, "/join/knock/", body=box).content)["link"] for box in boxes}

    assert links == {Device.objects.get().get_absolute_url()}


def test_a_damaged_knock_is_refused_and_counts_as_no_wrong_code(server, running):
    line, public_key = new_line(), fetch(server, "/join/knock/").content
    invitation = {"code": running.room.row.code}
    good = line.pack_knock(invitation, public_key)
    refused = [
        *(flipped(good, at) for at in (0, 32, 33, 56, len(good) - 1)),
        *(b"", good[:-1], bytes(32) + good[32:], text_of(invitation), line.pack(invitation)),
        *(line.pack_knock(invitation | {"key": key}, public_key) for key in (None, "", "g" * 64)),
    ]

    assert {fetch(server, "/join/knock/", body=data).status for data in refused} == {400}
    assert (Device.objects.count(), Failure.objects.count()) == (0, 0)


def test_only_the_key_takes_up_a_tablet_that_was_left_waiting(server, running):
    code = running.room.row.code
    first = knock(server, code=code)["link"]
    slug, key = re.fullmatch("/s/(.+)/#(.+)", first).groups()

    assert knock(server, code=code, went_back=True, earlier=slug)["link"] != first
    assert knock(server, code=code, went_back=True, earlier=key)["link"] == first
