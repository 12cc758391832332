"""A `Running` session's screens, as a real server gives them."""

import json

from tests.hosting.laptops import Visitor
from tests.live.clients import Screen


def socket_of(server, viewer, cookie=None):
    return Screen(server.url + viewer.path, cookie)


def fetch(server, path, cookie=None, body=None):
    headers = {"Cookie": "=".join(cookie)} if cookie else {}
    return Visitor(server.url).get(path, body, headers)


def post_action(server, viewer, message):
    """As a tablet does where sockets are blocked."""
    return json.loads(fetch(server, f"{viewer.path}act/", body=json.dumps(message).encode()).text)
