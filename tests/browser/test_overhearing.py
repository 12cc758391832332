"""A whole session on a Wi-Fi where everything is recorded, and what the recording is good for."""

import io
import re
from contextlib import suppress

import pytest
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox
from PIL import Image
from playwright.sync_api import expect

from questions import uploads
from questions.cards import Card
from sessions.live.models import Action, DeadLink, Device
from sessions.live.sealing import unseal_kept, unseal_knock
from sessions.records.models import CheckIn, Response
from tests.browser import words
from tests.browser.recording import exchanges_on
from tests.browser.room import button, expect_phase, open_console, play_until, stage
from tests.browser.wifi import Wifi
from tests.factories import GroupFactory
from tests.live.clients import open_socket
from tests.live.rooms import Running
from tests.live.wire import fetch, without_the_time

CHILDREN = ("Wilhelmina", "Bartholomew", "Anastasia")
SCARED, LATE = "I am scared of Zebediah", "He waits by the gate"
# Each crosses the Wi-Fi in this session.
SAID = (*CHILDREN, "Ms. Reyes", SCARED, LATE, "Which kite", '"points":', '"feeling":', "data-hand=")


@pytest.fixture
def running(transactional_db, owner):
    Image.new("RGB", (9, 9), "red").save(file := io.BytesIO(), "PNG")
    picture = f"A kite [picture {uploads.store(file).key}]"
    cards = [Card(f"Which kite is number {n}?", picture=picture) for n in range(9)]
    return Running(GroupFactory(owner=owner, children=CHILDREN), "color-match", cards=cards)


def join_in_three_ways(new_page, wifi, running, console):
    code, join = running.room.row.code, f"{wifi.tablet_url}/join/"
    card = running.room.session.group.memberships.get(child__name=CHILDREN[2]).card_key
    tablets = [new_page() for _ in CHILDREN]
    ways = "", f"#code={code}", f"#card={card}"
    for tablet, name, way in zip(tablets, CHILDREN, ways, strict=True):
        tablet.goto(join + way)
        if not way:
            tablet.get_by_label("Type the code").fill(code)
            button(tablet, "Join").click()
        expect_phase(tablet, "waiting")
        console.locator("#knocks").get_by_role("button", name=name).first.click()
        expect(tablet.get_by_text(f"Hello, {name}!")).to_be_visible()
    return tablets, [code, card]


def check_in(tablet):
    tablet.locator("label.feeling").nth(2).click()
    button(tablet, "4").click()
    expect(button(tablet, "4")).to_be_hidden()


def play(running, tablets, console):
    console.locator("#step-check-in").click()
    check_in(tablets[0])
    button(console, "Deal the cards").click()
    for tablet in tablets:
        expect(tablet.locator("[data-hand]").first).to_be_visible()
    play_until(tablets, "question")
    asked = next(tablet for tablet in tablets if button(tablet, "Draw it").count())
    expect(stage(asked).get_by_alt_text("A kite")).to_have_js_property("naturalWidth", 9)
    button(asked, "Draw it").click()
    words.draw_line(asked, 0.3)
    button(asked, "Send").click()
    button(console, "Go on").click()
    words.ask(running, CHILDREN[1])
    tablets[1].reload()
    words.start_typing(tablets[1], SCARED)
    button(tablets[1], "Send").click()
    expect(console.locator("#now")).to_contain_text(SCARED)
    button(console, "Go on").click()
    expect_phase(console, "play")


def end_with_late_words(wifi, running, tablets):
    words.ask(running, CHILDREN[0], "What else?")
    words.start_typing(tablets[0], LATE)
    wifi.cut()
    button(tablets[0], "Send").click()
    running.end()
    wifi.mend()
    for tablet in tablets:
        expect(
            tablet.get_by_role("heading", name=re.compile("Thanks for playing|Gracias por jugar"))
        ).to_be_visible()
    words.expect_stored(Response.objects.get(wording="What else?"), "answer", LATE)


def use_the_recording(server, wifi, stranger):
    """Opens every address with the cookies that were seen, and sends everything again."""
    recording = [each for each in exchanges_on(wifi) if not each.path.startswith("/static/")]
    assert not any(
        each.headers["Cookie"] or each.answer_headers["Set-Cookie"] for each in recording
    )
    before = Action.objects.count(), Device.objects.count()
    for target in {each.target for each in recording if b"<html" in each.answer}:
        stranger.goto(server.tablet_url + target)
        if target.startswith("/s/"):
            expect(stranger.get_by_text("Part of this link is missing")).to_be_visible()
        assert not re.search("|".join(CHILDREN), stranger.content())
    for each in recording:
        for body in filter(None, (each.body, each.answer) if each.method == "POST" else ()):
            fetch(server, each.target, body=body)
        if each.frames_up:
            with open_socket(server.url + each.path.removesuffix("socket/")) as socket:
                for frame in each.frames_up + each.frames_down:
                    socket.send(frame)
                assert socket.ping().wait(30)
    assert (Action.objects.count(), Device.objects.count()) == before


def opened(data, keys):
    for key in keys:
        with suppress(CryptoError, ValueError):
            return SecretBox(bytes.fromhex(key)).decrypt(data)
    return None


@pytest.mark.parametrize(
    "blocks_sockets",
    [
        pytest.param(False, id="socket"),
        pytest.param(True, id="polling", marks=pytest.mark.services),
    ],
)
def test_a_recording_of_a_whole_session_tells_nothing_and_opens_nothing(
    new_page, server, running, owner, blocks_sockets
):
    console = open_console(new_page, server, running, owner)
    with Wifi(server) as wifi:
        wifi.blocks_sockets = blocks_sockets
        tablets, invitations = join_in_three_ways(new_page, wifi, running, console)
        assert not tablets[0].evaluate("isSecureContext")
        play(running, tablets, console)
        use_the_recording(server, wifi, new_page())
        end_with_late_words(wifi, running, tablets)
        recording = exchanges_on(wifi)

    keys = list(DeadLink.objects.values_list("key", flat=True))
    assert (len(keys), CheckIn.objects.count()) == (3, 1)
    assert any(each.frames_up for each in recording) is not blocks_sockets
    recording = [each for each in recording if not each.path.startswith("/static/")]
    overheard = b"".join(each.everything for each in recording)
    secrets = (*SAID, *invitations, *keys, "WEBP")
    assert [secret for secret in secrets if secret.encode() in overheard] == []

    # Whatever else a page might say: each is the one that anybody gets.
    for each in recording:
        if each.method == "GET" and each.answer:
            pages = each.answer, fetch(server, each.target).content
            assert len({without_the_time(page.decode("latin-1")) for page in pages}) == 1
    # All the rest is sealed, and with the keys it holds what was said.
    sealed = [frame for each in recording for frame in each.frames_up + each.frames_down]
    sealed += [each.body for each in recording if each.path.endswith("/sealed/")]
    sealed += [each.answer for each in recording if each.method == "POST" and each.answer]
    assert {len(data) % 1024 for data in sealed} == {40}
    # A browser repeats a request, byte for byte, if its reused connection is cut.
    assert len({data[:24] for data in sealed}) == len(set(sealed))
    posted = (each.body for each in recording if each.path == "/join/knock/" and each.body)
    knocks = [unseal_knock(box).message for box in posted]
    keys += [knock["key"] for knock in knocks]
    text = b"".join(opened(data, keys) for data in sealed)
    text += str([unseal_kept(knock.get("kept")) for knock in knocks]).encode()
    assert [said for said in SAID if said.encode() not in text] == []
