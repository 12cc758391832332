"""What crosses the network, on the real server."""

import json
import random
import re
from contextlib import ExitStack

import pytest
from django.contrib.sessions.models import Session as SignIn
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sessions.live.models import Action, Table
from sessions.live.push.messages import MAX_BYTES
from sessions.live.push.rate import BURST
from tests.games.hidden import rearrange_hidden
from tests.hosting.laptops import Visitor
from tests.live.clients import open_socket
from tests.live.rooms import Running
from tests.live.sealed import beside
from tests.live.wire import BYTES, fetch, knock, post_action, request, socket_of
from tests.server import session_cookie

pytestmark = pytest.mark.usefixtures("server")

FIRST_MOVE = {"do": "move", "move": "stash-0"}
TOKENS_AND_CLOCKS = re.compile(
    r'(data-(csrf|clock|revision|seconds-left)|csrfmiddlewaretoken" value)="[^"]*"'
    r'|<span class="tablet-state.*?</span>'  # Whether it was heard from in the last seconds.
)


def parts_of(text):
    if not text.startswith("{"):
        return {TOKENS_AND_CLOCKS.sub("", text)}
    message = json.loads(text)
    regions = message.pop("regions", {})
    if page := message.pop("page", None):
        regions = {"body": page["body"]}
    rest = {key: message[key] for key in message.keys() - {"ack", "clock", "revision", "digest"}}
    return {TOKENS_AND_CLOCKS.sub("", f"{k}={v}") for k, v in (regions | rest).items()}


def fetched(server, viewer, cookie, path, **sealed):
    """The console asks by a path, and a tablet by a sealed message."""
    if viewer.identity.slug:
        return json.dumps(request(server, viewer.path, **sealed))
    return fetch(server, viewer.path + path, cookie).text


def all_that_is_received(server, viewers, cookie, move):
    """On first load, on connecting, by push, by polling and on reconnecting."""
    received = [[fetched(server, viewer, cookie, "", page=True)] for viewer in viewers]
    with ExitStack() as stack:
        screens = [stack.enter_context(socket_of(server, viewer, cookie)) for viewer in viewers]
        assert screens[0].do("move", move=move)["ok"]
        for screen in screens:
            screen.wait_until(lambda each: each.version == screens[0].version)
    for texts, viewer, screen in zip(received, viewers, screens, strict=True):
        with socket_of(server, viewer, cookie) as again:
            texts += [*screen.received, *again.received]
        texts.append(fetched(server, viewer, cookie, "screen/", have=""))
    return [set().union(*map(parts_of, texts)) for texts in received]


@pytest.mark.parametrize(("game", "move"), [("royal-rage", "hand0-0"), ("garbage", "discard")])
def test_rearranging_the_hidden_cards_changes_no_byte_that_a_screen_receives(
    server, group, owner, game, move
):
    running, cookie = Running(group, game).deal(), session_cookie(owner)
    viewers = [running.seat("Maya"), running.seat("Theo"), running.table_screen(), running.console]
    state, row = running.state(), Table.objects.values("version", "moved", "undo_steps").get()
    # A move that uncovers nothing.
    if game == "garbage":
        state["held"] = "G"
    else:
        state["hands"][0][0] = [1]
    rearranged = rearrange_hidden(game, state, random.Random(1))
    assert rearranged | {"seed": state["seed"]} != state

    received = []
    for each in (state, rearranged):
        Table.objects.update(**row)
        running.store_state(each)
        received.append(all_that_is_received(server, viewers, cookie, move))

    for first, second in zip(*received, strict=True):
        assert first == second


def test_a_tap_by_plain_request_passes_the_same_gate_and_reaches_the_sockets(server, running):
    maya = running.seat("Maya")
    tap = maya.message_for(FIRST_MOVE)

    with socket_of(server, running.seat("Theo")) as theo:
        first, retry = (post_action(server, maya, tap) for _ in range(2))
        theo.wait_until(lambda screen: screen.version == int(tap["version"]) + 1)

        assert (first["ok"], retry["ok"]) == (True, False)
        assert first["regions"] == retry["regions"] == maya.regions
        assert theo.regions == running.seat("Theo").regions


def test_of_two_racing_taps_one_counts(server, running):
    with (
        socket_of(server, running.seat("Maya")) as maya,
        socket_of(server, running.table_screen()) as table,
    ):
        sent = [(screen, screen.send(FIRST_MOVE)) for screen in (maya, table)]
        replies = [screen.reply_to(message)["ok"] for screen, message in sent]

    assert sorted(replies) == [False, True]


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_a_page_of_another_site_cannot_open_a_socket(server, running, owner, origin):
    for viewer in (running.seat("Maya"), running.console):
        with (
            pytest.raises(InvalidStatus, match="403"),
            open_socket(server.url + viewer.path, session_cookie(owner), origin=origin),
        ):
            pass


def check_that_it_closes(screen):
    with pytest.raises(ConnectionClosed):
        screen.wait_until(lambda _: False)
    with pytest.raises(InvalidStatus), open_socket(screen.url, screen.cookie):
        pass


@pytest.mark.parametrize("loss", ["let-in", "remove-device", "end"])
def test_a_tablet_that_loses_its_seat_loses_its_socket(server, running, owner, loss):
    maya = running.seat("Maya")
    device = (running.knock() if loss == "let-in" else maya).identity.device_id

    with (
        socket_of(server, maya) as tablet,
        socket_of(server, running.console, session_cookie(owner)) as console,
    ):
        assert console.do(loss, device=device, seat=running.seat_pk("Maya"))["ok"]
        check_that_it_closes(tablet)

    for message in {"page": True}, {"have": ""}:
        assert set(request(server, maya.path, **message)) == {"gone", "ended"}


@pytest.mark.parametrize("loss", ["removed", "deactivated", "signed out"])
def test_a_facilitator_who_loses_access_loses_the_console(server, running, group, colleague, loss):
    with socket_of(server, running.console, session_cookie(colleague)) as console:
        if loss == "removed":
            group.co_facilitators.remove(colleague)
        elif loss == "deactivated":
            colleague.is_active = False
            colleague.save()
        else:
            SignIn.objects.all().delete()

        check_that_it_closes(console)


def test_a_consoles_damaged_or_oversized_message_is_refused_and_it_goes_on(server, running, owner):
    too_big = json.dumps({"action": {"id": "big", "do": "jot", "text": "x" * MAX_BYTES}})
    cookie = session_cookie(owner)
    headers = {"Cookie": f"{'='.join(cookie)}; csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}

    with socket_of(server, running.console, cookie) as console:
        for data in ("", "{", "[]", "[" * 100_000, "1" * 5000, too_big, b"\xff\0"):
            console.socket.send(data)
            assert "damaged or too big" in console.reply_to({"id": None})["message"]
            body = data if isinstance(data, bytes) else data.encode()
            answer = Visitor(server.url).get(f"{running.console.path}act/", body, headers | BYTES)
            assert answer.status == 400
        assert console.tap(FIRST_MOVE)["ok"]


def test_a_tablet_that_floods_is_slowed_down_and_the_others_are_not(server, running):
    maya = running.seat("Maya")
    with socket_of(server, running.seat("Theo")) as flooding:
        for _ in range(BURST // 10):
            # Sent in bundles, so that the test outruns the limit on a busy machine too.
            sent = [flooding.send({"do": "nothing"}) for _ in range(50)]
            replies = [flooding.reply_to(message) for message in sent]
            if any(reply.get("retry") for reply in replies):
                break
        else:
            pytest.fail("No tap was refused.")

        assert post_action(server, maya, maya.message_for(FIRST_MOVE))["ok"]


def test_no_name_answer_or_link_reaches_the_output_or_the_action_log(server, running, owner):
    maya, response = running.seat("Maya"), running.take_turn()
    with socket_of(server, running.console, session_cookie(owner)) as console:
        typed = maya.message_for({"do": "type", "response": response, "answer": "Purple giraffes"})
        assert not post_action(server, maya, typed | {"answer": "giraffes" * 900})["ok"]
        assert post_action(server, maya, typed)["ok"]
        assert console.do("jot", response=response, text="Purple giraffes")["ok"]
        assert console.tap({"do": "add-child", "name": "Zadie"})["ok"]
        log = repr(list(Action.objects.values()))
        fetch(server, beside(maya.path, "sealed/"))
        fetch(server, beside(maya.path, "nowhere/"))
        console.do("read", response=response)
        code = running.room.row.code
        assert "link" in knock(server, code=code)
        assert console.do("end")["ok"]
    fetch(server, maya.path)

    for secret in ("Maya", "Zadie", "Reyes", "giraffes", "What helps", maya.path[-64:], code):
        assert secret not in server.output + log
