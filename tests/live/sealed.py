"""A tablet's end of the sealed line, written from docs/sealed-line.md and not from the server."""

import json
import secrets
import time
from urllib.parse import urlsplit

from nacl.public import Box, PrivateKey, PublicKey
from nacl.secret import SecretBox

TO_SERVER, TO_TABLET = b"\1", b"\2"


def now():
    return int(time.time() * 1000)


def encrypt(box, text, direction=TO_SERVER):
    padded = text + b" " * (-len(text) % 1024)
    return bytes(box.encrypt(padded, direction + secrets.token_bytes(23)))


def text_of(message):
    return json.dumps({"clock": now(), **message}).encode()


class Sealed:
    def __init__(self, key):
        self.key, self.box = key, SecretBox(bytes.fromhex(key))

    def pack(self, message):
        return encrypt(self.box, text_of(message))

    def pack_knock(self, message, public_key):
        own = PrivateKey.generate()
        box = Box(own, PublicKey(public_key))
        return bytes(own.public_key) + encrypt(box, text_of({"key": self.key, **message}))

    def text_in(self, data):
        assert data.startswith(TO_TABLET)
        return self.box.decrypt(data).decode().rstrip()

    def unpack(self, data):
        return json.loads(self.text_in(data))


class Plain:
    """The console's line."""

    pack, unpack, text_in = staticmethod(json.dumps), staticmethod(json.loads), str


def line_of(link):
    key = urlsplit(link).fragment
    return Sealed(key) if key else Plain()


def new_line():
    return Sealed(secrets.token_hex(32))


def beside(link, name):
    """The address of a screen's `socket/` or `sealed/`, as a browser sends it."""
    parts = urlsplit(link)
    return parts._replace(path=parts.path + name, fragment="").geturl()
