"""A `Running` session's screens, as a real server gives them."""

import re

from tests.hosting.laptops import Visitor
from tests.live.clients import Screen
from tests.live.sealed import beside, line_of, new_line

BYTES = {"Content-Type": "application/octet-stream"}


def socket_of(server, viewer, cookie=None):
    return Screen(server.url + viewer.path, cookie)


def fetch(server, path, cookie=None, body=None):
    headers = {"Cookie": "=".join(cookie)} if cookie else BYTES
    return Visitor(server.url).get(path, body, headers)


def request(server, link, **message):
    """Sends a sealed request, and opens the answer."""
    line = line_of(link)
    return line.unpack(fetch(server, beside(link, "sealed/"), body=line.pack(message)).content)


def post_action(server, viewer, action):
    """As a tablet does where sockets are blocked."""
    return request(server, viewer.path, action=action)


def knock(server, **invitation):
    """Asks to come in with a `code` or a `card`. The answer has a `link` or a `message`."""
    line = new_line()
    box = line.pack_knock(invitation, fetch(server, "/join/knock/").content)
    return line.unpack(fetch(server, "/join/knock/", body=box).content)


def knock_in_process(client, **invitation):
    """The same through Django's test client, for a knock that is turned away before the gate."""
    line = new_line()
    box = line.pack_knock(invitation, client.get("/join/knock/").content)
    return line.unpack(client.post("/join/knock/", box, BYTES["Content-Type"]).content)


def without_the_time(page):
    return re.sub(r'data-clock="\d+"', "", page)
