"""What somebody who recorded a `Wifi` has: every request, answer and socket frame."""

import gzip
import io
from dataclasses import dataclass, field
from http.client import HTTPMessage, parse_headers

from websockets.frames import DATA_OPCODES
from websockets.protocol import Protocol, Side


@dataclass
class Exchange:
    method: str
    target: str
    headers: HTTPMessage
    body: bytes
    answer_headers: HTTPMessage
    answer: bytes = b""
    frames_up: list = field(default_factory=list)
    frames_down: list = field(default_factory=list)

    @property
    def path(self):
        return self.target.partition("?")[0]

    @property
    def everything(self):
        heads = f"{self.target}{self.headers}{self.answer_headers}".encode()
        return b"".join([heads, self.body, self.answer, *self.frames_up, *self.frames_down])


def exchanges_on(wifi):
    return [each for up, down in list(wifi.recorded) for each in _read(bytes(up), bytes(down))]


def _read(sent, received):
    up, down = io.BytesIO(sent), io.BytesIO(received)
    while request_line := up.readline().decode():
        method, target, _version = request_line.split()
        headers = parse_headers(up)
        body = up.read(int(headers.get("Content-Length", 0)))
        status = down.readline()
        exchange = Exchange(method, target, headers, body, parse_headers(down))
        if b" 101 " in status:
            exchange.frames_up = _frames(Side.SERVER, up.read())
            exchange.frames_down = _frames(Side.CLIENT, down.read())
        elif method != "HEAD" and b" 304 " not in status:
            length = int(exchange.answer_headers.get("Content-Length", 0))
            answer = down.read(length)
            # An answer that a closing page cut off stays as it is.
            is_packed = exchange.answer_headers["Content-Encoding"] and len(answer) == length
            exchange.answer = gzip.decompress(answer) if is_packed else answer
        yield exchange


def _frames(reader, data):
    """A browser masks what it sends, with a mask that travels beside it."""
    protocol = Protocol(reader, max_size=None)
    protocol.receive_data(data)
    return [bytes(f.data) for f in protocol.events_received() if f.opcode in DATA_OPCODES]
