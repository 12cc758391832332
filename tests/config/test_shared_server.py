from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest
from django.db import transaction
from django.db.models import F
from websockets.exceptions import InvalidStatus

from sessions.live.models import Room
from tests.factories import GroupFactory
from tests.hosting.laptops import Visitor
from tests.live.clients import Screen
from tests.live.rooms import Running
from tests.live.sealed import beside, line_of
from tests.live.wire import BYTES, socket_of
from tests.server import sign_in

PAUSE = {"do": "pause", "on": True}


def test_the_shared_server_knows_the_people_that_factories_make(server, new_page, owner):
    page = new_page()
    sign_in(page, server, owner)

    page.goto(f"{server.url}/settings/")

    assert page.input_value("[name=name]") == owner.name


@pytest.mark.parametrize("is_restarted", [False, True])
def test_the_shared_server_deals_the_same_cards_as_the_test(server, owner, is_restarted):
    here, there = (Running(GroupFactory(owner=owner, children=["Maya", "Theo"])) for _ in range(2))
    if is_restarted:
        server.restart()

    with socket_of(server, there.table_screen()) as table:
        assert table.do("step", step="play")["ok"]

    assert there.state() == here.deal().state()


@contextmanager
def drained_while_locked(server, running):
    """What is sent in the block waits for the room's lock, and the drain must wait as well."""
    with ThreadPoolExecutor() as thread, socket_of(server, running.seat("Maya")) as bystander:
        with transaction.atomic():
            Room.objects.update(revision=F("revision"))
            yield
            # By the time that it answers a ping, the server has read what was sent before.
            bystander.socket.send(bystander.line.pack({}))
            while "clock" not in bystander.receive():
                pass
            draining = thread.submit(server.drain)
            with pytest.raises(TimeoutError):
                draining.result(0.5)
        draining.result()


def test_draining_waits_for_an_action_that_came_by_socket(server, group):
    running = Running(group).deal()

    with socket_of(server, running.table_screen()) as table:
        with drained_while_locked(server, running):
            table.send(PAUSE)

        assert running.console.phase == "paused"


def test_draining_lets_a_request_finish(server, group):
    running = Running(group).deal()
    table = running.table_screen()
    body = line_of(table.path).pack({"action": table.message_for(PAUSE)})

    with closing(HTTPConnection("127.0.0.1", server.port)) as http:
        http.request("GET", "/join/")  # So that the server has accepted the connection.
        http.getresponse().read()
        with drained_while_locked(server, running):
            http.request("POST", beside(table.path, "sealed/"), body, BYTES)

        assert running.console.phase == "paused"
        assert http.getresponse().status == 200


def test_a_drained_server_takes_nothing_until_the_next_test_begins(server, group):
    link = server.url + Running(group).table_screen().path

    server.drain()
    assert Visitor(server.url).get("/join/").status == 503
    with pytest.raises(InvalidStatus), Screen(link):
        pass

    server.begin("next")
    assert Visitor(server.url).get("/join/").status == 200
