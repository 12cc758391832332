"""Puts Daphne on uvloop, which serves about a tenth more moves. Windows has no uvloop."""

from contextlib import suppress
from typing import Any

from twisted.internet import main, tcp
from twisted.internet.asyncioreactor import AsyncioSelectorReactor


class UvloopReactor(AsyncioSelectorReactor):
    """uvloop reports a reset connection once, and then stops watching it.

    If that one read finds a tablet's last bytes, Twisted never learns of the reset. The socket
    would stay open for good, and every write to it would raise.
    """

    def _readOrWrite(self, selectable: Any, read: bool) -> None:
        super()._readOrWrite(selectable, read)  # type: ignore[no-untyped-call]
        if read and isinstance(selectable, tcp.Server) and _was_reset(selectable):
            self._disconnectSelectable(selectable, main.CONNECTION_LOST, read)  # type: ignore[no-untyped-call]


def prefer_uvloop() -> None:
    """To be called before Daphne is imported, which keeps a reactor that is already there."""
    with suppress(ImportError):
        import uvloop

        main.installReactor(UvloopReactor(uvloop.new_event_loop()))  # type: ignore[no-untyped-call]


def _was_reset(connection: Any) -> bool:
    if connection.disconnected:
        return False
    try:
        # Not SO_ERROR, which also reports a gap in the Wi-Fi that the connection has survived.
        connection.socket.getpeername()
    except OSError:
        return True
    return False
