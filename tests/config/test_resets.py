import os
import signal
import socket
import struct
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.hosting.certificates import make_certificate
from tests.hosting.laptops import Visitor
from tests.server import Server
from tests.services import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

REQUEST = b"GET /join/ HTTP/1.1\r\nHost: laptop.test\r\n\r\n"


def sockets_of(process):
    held = set()
    for file in Path(f"/proc/{process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            held.add(file.readlink().name)
    return {name for name in held if name.startswith("socket:")}


def connection_to(server, tls):
    device = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    device = tls.wrap_socket(device, server_hostname="localhost") if tls else device
    device.sendall(REQUEST)
    assert device.recv(100).startswith(b"HTTP/1.1 200")
    return device


def reset(device):
    device.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    device.close()


@pytest.mark.parametrize("https", [False, True])
def test_a_connection_reset_right_after_its_last_bytes_is_closed_quietly(laptop, tmp_path, https):
    flags, tls = (), None
    if https:
        certificate = make_certificate(tmp_path)
        flags, tls = ("--cert", certificate.chain, "--key", certificate.key), certificate.trust

    with Server("--data", laptop, *flags) as server, connection_to(server, tls):
        before = sockets_of(server.process)
        devices = {words: connection_to(server, tls) for words in (REQUEST, REQUEST[:20])}
        # While it is stopped, the bytes and the reset arrive as one event.
        server.process.send_signal(signal.SIGSTOP)
        os.waitpid(server.process.pid, os.WUNTRACED)
        for words, device in devices.items():
            device.sendall(words)
            reset(device)
        server.process.send_signal(signal.SIGCONT)

        give_up = time.monotonic() + PATIENCE
        while sockets_of(server.process) - before:
            assert time.monotonic() < give_up, "The server still holds a dead connection"
            time.sleep(0.05)
        assert Visitor(server.url, tls).get("/join/").status == 200

    assert server.output.endswith(f"Open {server.link}\n")
