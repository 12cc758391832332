import secrets
import socket
from contextlib import contextmanager, suppress


@contextmanager
def taken_port():
    """Below those that the system gives to outgoing connections, so the next one stays free."""
    other_program = None
    while not other_program:
        with suppress(OSError):
            other_program = socket.create_server(("127.0.0.1", 20_000 + secrets.randbelow(10_000)))
    with other_program:
        yield other_program.getsockname()[1]
