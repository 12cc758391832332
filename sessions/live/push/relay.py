"""Word between server processes, through the channel layer.

It only makes things prompt. A message that is lost, as when Redis restarts, is made up for by
the next sweep, so every failure here is waited out.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable

from channels.layers import get_channel_layer

from sessions.live.push.messages import Message

logger = logging.getLogger(__name__)

GROUP = "rooms"
# Every process speaks once a second, itself included, so silence means a broken subscription.
PATIENCE_SECONDS = 4


class Relay:
    def __init__(self) -> None:
        self._name = secrets.token_hex(8)

    async def tell(self, news: Message) -> None:
        message = {"type": "news", "from": self._name, **news}
        try:
            await asyncio.wait_for(get_channel_layer().group_send(GROUP, message), PATIENCE_SECONDS)
        except Exception:
            logger.debug("The channel layer took no message", exc_info=True)

    async def listen(self, hear: Callable[[Message], Awaitable[None]]) -> None:
        while True:
            try:
                await self._listen(hear)
            except Exception:
                logger.warning(
                    "Redis does not answer, so other processes’ moves show a little late"
                )
                await asyncio.sleep(1)

    async def _listen(self, hear: Callable[[Message], Awaitable[None]]) -> None:
        layer = get_channel_layer()
        channel = await layer.new_channel()
        await layer.group_add(GROUP, channel)
        while True:
            message = await asyncio.wait_for(layer.receive(channel), PATIENCE_SECONDS)
            if message["from"] != self._name:
                await hear(message)
