"""Behind a proxy, gives pages and sockets the scheme and address that the browser used."""

from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]
SECURE_SCHEMES = {"http": "https", "websocket": "wss"}


def behind_proxy(application: Application) -> Application:
    async def forwarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        scope = dict(scope)
        if _last(headers.get(b"x-forwarded-proto")) == "https":
            scope["scheme"] = SECURE_SCHEMES[scope["type"]]
        if address := _last(headers.get(b"x-forwarded-for")):
            scope["client"] = [address, 0]
        await application(scope, receive, send)

    return forwarded


def _last(header: bytes | None) -> str:
    """The proxy wrote the last entry. The browser could have written any before it."""
    return (header or b"").decode("latin-1").rpartition(",")[2].strip()
