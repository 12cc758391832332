"""A server that is killed, or whose disk is full, loses nothing that it acknowledged."""

import os
import random
import threading
from contextlib import suppress
from itertools import cycle

import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed

from sessions.live.models import Action, Table
from sessions.records.models import QuickNote, Response
from tests.hosting.test_full_disk import no_room
from tests.live.clients import TAKES_THE_GAME_ON
from tests.live.rooms import Running
from tests.live.wire import post_action, socket_of
from tests.server import session_cookie

KILLS = int(os.environ.get("CIRCLEDECK_KILLS", "3"))


@pytest.fixture
def borrowed_server(server):
    """One SQLite file takes one server, so this borrows the shared one and leaves it running."""
    yield server
    if server.process.poll() is not None:
        server.restart()


def play_until_cut_off(console, acknowledged):
    """Moves and notes in turn. Gives the message that was left without a reply."""
    with suppress(ConnectionClosed):
        for is_note in cycle((False, False, True)):
            message = console.message_for(console.controls(*TAKES_THE_GAME_ON)[0])
            if is_note:
                message = {"id": message["id"], "do": "note", "text": message["id"]}
            if console.tap(message)["ok"]:
                acknowledged.append(message)
    return message


def replayed(game, state, messages):
    state = game.load(state)
    for move in (message["move"] for message in messages if message["do"] == "move"):
        state = game.apply(state, game.turn(state), move).state
    return state


def test_a_killed_server_has_all_that_it_acknowledged_and_nothing_twice(
    borrowed_server, group, owner
):
    server = borrowed_server
    running = Running(group, "garbage", {"ask": "every-turn"}).deal()
    maya, cookie, dealt = running.seat("Maya"), session_cookie(owner), running.state()
    rng, acknowledged, in_doubt = random.Random(1), [], None
    Action.objects.all().delete()

    for kills_left in range(KILLS, -1, -1):
        with (
            socket_of(server, running.console, cookie) as console,
            socket_of(server, maya) as tablet,
        ):
            assert tablet.regions == maya.regions
            if in_doubt:
                console.tap(in_doubt)  # Stored already or not, it now counts once.
                acknowledged.append(in_doubt)
            if not kills_left:
                break
            threading.Timer(rng.uniform(0.1, 0.4), server.process.kill).start()
            in_doubt = play_until_cut_off(console, acknowledged)
        server.restart()

    def sent(name):
        return [message for message in acknowledged if message["do"] == name]

    logged = Action.objects.order_by("pk").values_list("key", flat=True)
    assert list(logged) == [message["id"] for message in acknowledged]
    notes = QuickNote.objects.order_by("pk").values_list("text", flat=True)
    assert list(notes) == [message["text"] for message in sent("note")]
    play = running.table.play
    assert play.state == replayed(play.game, dealt, acknowledged)
    assert Response.objects.count() == sum(each["move"] == "discard" for each in sent("move"))
    assert Response.objects.filter(status="answered").count() == len(sent("go-on"))


def test_a_full_disk_is_explained_nothing_is_half_written_and_play_goes_on(server, group):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL's files are written by another process.")
    running = Running(group).deal().lay_out().play("stash-0")
    maya = running.seat("Maya")

    def stored():
        return running.state(), list(Table.objects.values()), running.statuses()

    with socket_of(server, maya) as tablet:
        before, end_turn = stored(), tablet.message_for({"do": "move", "move": "end"})
        with no_room(server):
            replies = [tablet.tap(end_turn), post_action(server, maya, end_turn)]

        assert all("disk may be full" in reply["message"] for reply in replies)
        assert (stored(), tablet.phase) == (before, "play")
        assert tablet.tap(end_turn)["ok"]
        assert (tablet.phase, running.statuses()) == ("question", [("Maya", "shown")])
