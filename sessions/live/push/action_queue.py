"""Actions wait in line for the room worker. Those that waited together share one commit."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from django.db import connection

from sessions.live.push.messages import Message
from sessions.live.push.worker import Sent

# SQLite has one write lock for all rooms. Elsewhere, holding several rooms' locks could deadlock.
MOST_TOGETHER = 12 if connection.vendor == "sqlite" else 1

Waiting = dict[asyncio.Future[Message], Sent]


class ActionQueue:
    def __init__(
        self,
        apply: Callable[[list[Sent]], Awaitable[list[Message]]],
        spawn: Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]],
    ) -> None:
        self._apply, self._spawn = apply, spawn
        self._waiting: Waiting = {}
        self._serving: asyncio.Task[None] | None = None

    def join(self, sent: Sent) -> asyncio.Future[Message]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting[answer] = sent
        if self._serving is None or self._serving.done():
            self._serving = self._spawn(self._serve_all())
        return answer

    async def drain(self) -> None:
        """Wait until every action in the queue has been answered."""
        if self._serving:
            await asyncio.wait([self._serving])

    async def _serve_all(self) -> None:
        while first := list(self._waiting)[:MOST_TOGETHER]:
            await self._serve({answer: self._waiting.pop(answer) for answer in first})
            # The screens go out before the next turn: sockets are served between these two.
            await asyncio.sleep(0)
            await asyncio.sleep(0)

    async def _serve(self, together: Waiting) -> None:
        try:
            replies = await self._apply(list(together.values()))
        except Exception as fault:
            # Only the action at fault should fail. The gate never applies one twice.
            for answer, sent in together.items():
                if len(together) == 1:
                    answer.set_exception(fault)
                else:
                    await self._serve({answer: sent})
        else:
            for answer, reply in zip(together, replies, strict=True):
                answer.set_result(reply)
