"""The shared server's application: the real one, but shut between two tests.

`/tests/begin?SEED` starts serving, with that test's seed. `/tests/drain` stops, and answers once
nothing is using the database, so that it can be emptied.
"""

import asyncio

from django.conf import settings

from config import asgi
from sessions.backups import timing
from sessions.live.push.hub import hub

# A snapshot of one test's records would be offered on another test's welcome page.
timing.BETWEEN_LOOKS = 24 * 60 * 60

BEGIN, DRAIN = "/tests/begin", "/tests/drain"


class OneTestAtATime:
    def __init__(self, application):
        self._application = application
        self._is_serving = True
        self._running = {}

    async def __call__(self, scope, receive, send):
        if scope["path"] == BEGIN:
            settings.SEED = scope["query_string"].decode()
            self._is_serving = True
            await _answer(send, 204)
        elif scope["path"] == DRAIN:
            await self._drain()
            await _answer(send, 204)
        elif self._is_serving:
            task = asyncio.current_task()
            self._running[task] = scope["type"]
            task.add_done_callback(self._running.pop)
            await self._application(scope, receive, send)
        elif scope["type"] == "http":  # It was still on its way when its test ended.
            await _answer(send, 503)
        else:
            await send({"type": "websocket.close"})

    async def _drain(self):
        """Requests run to their end. Sockets have none, so they are dropped."""
        self._is_serving = False
        for task, kind in self._running.items():
            if kind == "websocket":
                task.cancel()
        if self._running:
            await asyncio.wait(list(self._running))
        # With no socket left, later sweeps make no query.
        await hub.drain()


async def _answer(send, status):
    await send({"type": "http.response.start", "status": status, "headers": []})
    await send({"type": "http.response.body"})


application = OneTestAtATime(asgi.application)
