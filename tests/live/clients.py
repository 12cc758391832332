"""Screens that talk to a real server as a browser would, without the cost of one."""

import html
import json
import re
import secrets
import time
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from tests.live.sealed import beside, line_of

PATIENCE = 30
TAKES_THE_GAME_ON = ("play", "said")


def data_of(tag):
    return {
        name: html.unescape(value) for name, value in re.findall(r'data-([\w-]+)="([^"]*)"', tag)
    }


class Shown:
    """Reads a screen's regions as a child reads the page."""

    regions: dict

    @property
    def html(self):
        return "".join(self.regions.values())

    @property
    def marks(self):
        return data_of(re.search(r"<section[^>]*>", self.regions["stage"])[0])

    @property
    def version(self):
        return int(self.marks["version"])

    @property
    def phase(self):
        return self.marks["phase"]

    def controls(self, *actions):
        """The data of each control that can be used now, by its `data-action`."""
        tags = re.findall(r'<button[^>]*data-action="[^>]*>', self.html)
        return [data for data in map(data_of, tags) if data["action"] in actions]

    def message_for(self, control):
        marks = self.marks
        about = {"table": marks.get("table"), "version": marks.get("version")}
        return {"id": secrets.token_hex(8), **about, **control}


def web_client(ssl=None):
    handlers = ProxyHandler({}), HTTPCookieProcessor(CookieJar()), HTTPSHandler(context=ssl)
    return build_opener(*handlers)


def cookies_of(client):
    jar = next(h.cookiejar for h in client.handlers if isinstance(h, HTTPCookieProcessor))
    return {cookie.name: cookie.value for cookie in jar}


def submit(client, url, **fields):
    """Opens a page and sends its form. Returns the address and text of where that leads."""
    with client.open(url, timeout=PATIENCE) as page:
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.read().decode())[1]
    data = urlencode({"csrfmiddlewaretoken": token, **fields}, doseq=True).encode()
    origin = "{0.scheme}://{0.netloc}".format(urlsplit(url))
    try:
        answer = client.open(Request(url, data, {"Origin": origin}), timeout=PATIENCE)
    except HTTPError as refusal:
        answer = refusal
    with answer:
        return answer.url, answer.read().decode()


def sign_in_cookie(base, username, password, ssl=None):
    """Signs in by the form, and gives the (name, value) that a console's `Screen` needs."""
    client = web_client(ssl)
    submit(client, f"{base}/sign-in/", username=username, password=password)
    return next(cookie for cookie in cookies_of(client).items() if cookie[0].endswith("sessionid"))


def open_socket(url, cookie=None, ssl=None, origin=None):
    parts = urlsplit(url)
    return connect(
        beside(url, "socket/").replace("http", "ws", 1),
        origin=origin or f"{parts.scheme}://{parts.netloc}",
        additional_headers={"Cookie": "=".join(cookie)} if cookie else None,
        proxy=None,
        ssl=ssl,
        open_timeout=PATIENCE,
    )


class Screen(Shown):
    """`with Screen(link) as seat:` holds a socket. A console also needs `cookie`."""

    def __init__(self, url, cookie=None, ssl=None):
        self.url, self.cookie, self.ssl, self.line = url, cookie, ssl, line_of(url)
        self.regions, self.received, self.revision = {}, [], 0

    def __enter__(self):
        self._connection = open_socket(self.url, self.cookie, self.ssl)
        self.socket = self._connection.__enter__()
        self.socket.send(self.line.pack({}))  # A ping, by which a tablet shows its key.
        while "clock" not in self.receive():
            pass
        return self

    def __exit__(self, *_):
        self._connection.__exit__(None, None, None)

    def receive(self, timeout=PATIENCE):
        text = self.line.text_in(self.socket.recv(timeout))
        self.received.append(text)
        message = json.loads(text)
        assert message.get("revision", self.revision) >= self.revision
        self.revision = message.get("revision", self.revision)
        self.regions.update(message.get("regions", {}))
        return message

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition(self):
            self.receive(deadline - time.monotonic())

    def send(self, control):
        """Sends without waiting, and gives what `reply_to` needs."""
        message = self.message_for(control)
        self.socket.send(self.line.pack({"action": message}))
        return message

    def reply_to(self, message):
        while (reply := self.receive()).get("ack", "") != message["id"]:
            pass
        return reply

    def tap(self, control):
        return self.reply_to(self.send(control))

    def do(self, name, /, **details):
        return self.tap({"do": name, **details})


def take_a_step(screens):
    """The first screen that can take the game on does. Returns once all of them show it."""
    actor = next(screen for screen in screens if screen.controls(*TAKES_THE_GAME_ON))
    control = actor.controls(*TAKES_THE_GAME_ON)[0]
    # A fast machine outruns the rate limit in a long game.
    while (reply := actor.tap(control)).get("fault") == "too-fast":
        time.sleep(0.1)
    assert reply["ok"], reply
    for screen in screens:
        screen.wait_until(lambda each: each.version == actor.version)
    return actor


def play_to_the_end(screens):
    """For a session in which children go on by themselves, or with the console listed first."""
    for _ in range(20_000):
        if screens[0].phase == "over":
            return
        take_a_step(screens)
    raise AssertionError("The game did not end.")
