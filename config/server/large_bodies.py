"""Hands a large upload, such as a backup, to the application a piece at a time.

Twisted has already put it in a file. Daphne would read all of that into memory.
"""

import asyncio
import io
from typing import Any

from config.proxy import Application

KEY = "circledeck.body"
PIECE = 1024**2


def hold_back(request: Any, scope: dict[str, Any]) -> None:
    """Move a large body into the scope. Daphne then sends only the empty message that ends it."""
    if scope["type"] == "http" and request.received > PIECE:
        scope[KEY], request.content = request.content, io.BytesIO()


def in_pieces(application: Application) -> Application:
    async def feeding(scope: Any, receive: Any, send: Any) -> None:
        if not (body := scope.pop(KEY, None)):
            await application(scope, receive, send)
            return

        async def receive_a_piece() -> Any:
            await asyncio.sleep(0)  # Games go on meanwhile.
            if piece := body.read(PIECE):
                return {"type": "http.request", "body": piece, "more_body": True}
            return await receive()

        with body:
            await application(scope, receive_a_piece, send)

    return feeding
