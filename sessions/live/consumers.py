"""The sockets. Each proves who it is, and from then on only carries messages."""

from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict, parse_cookie

from sessions.live.actors import Identity
from sessions.live.identities import identity_of_link, table_number_in
from sessions.live.push.hub import hub
from sessions.live.push.messages import as_text, clock, read_action, unreadable
from sessions.live.push.worker import Watcher
from sessions.live.screens.render import Gone
from sessions.staff.guards import same_origin, scope_may_be_staff
from sessions.staff.sign_ins import signed_in


class ScreenConsumer(AsyncWebsocketConsumer):
    watcher: Watcher | None = None

    async def identify(self) -> Identity | None:
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop spends a task and a thread hop on each message, 45% of a ping's cost.

        Neither is needed: the hub listens to the channel layer once for the whole process, and
        the room worker makes all queries.
        """
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            self._leave()

    async def connect(self) -> None:
        identity = await self.identify() if same_origin(self.scope) else None
        if identity is None or isinstance(await hub.look(identity), Gone):
            await self.close()
            return
        await self.accept()
        self.watcher = Watcher(identity, self._push)
        await hub.join(self.watcher)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.watcher is None:
            return
        device_id = self.watcher.identity.device_id
        hub.presence.hear(device_id)
        if text_data in ("ping", "ping writing"):
            hub.writing.note(device_id, text_data != "ping")
            await self._push(f'{{"clock": {clock()}}}', False)
        elif (sent := read_action(text_data or "")) is None:
            await self._push(as_text(unreadable()), False)
        else:
            await hub.act(self.watcher.identity, sent, self.watcher)

    async def _push(self, text: str, close: bool) -> None:
        if self.watcher is None:
            return
        if close:
            self._leave()
        # One tablet that is hanging up must not keep the rest from their screens.
        with suppress(Disconnected):
            await self.send(text, close=close)

    def _leave(self) -> None:
        if self.watcher:
            hub.leave(self.watcher)
            self.watcher = None


class TabletConsumer(ScreenConsumer):
    async def identify(self) -> Identity | None:
        return await hub.run(identity_of_link, self.scope["url_route"]["kwargs"]["token"])


class ConsoleConsumer(ScreenConsumer):
    async def identify(self) -> Identity | None:
        if not scope_may_be_staff(self.scope):
            return None
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        key = parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
        facilitator_id = (await hub.run(signed_in, [key])).get(key)
        if facilitator_id is None:
            return None
        return Identity(
            room_id=self.scope["url_route"]["kwargs"]["pk"],
            facilitator_id=facilitator_id,
            sign_in=key,
            table_number=table_number_in(QueryDict(self.scope["query_string"])),
            origin=headers[b"origin"],
        )


class CheckConsumer(AsyncWebsocketConsumer):
    """Shows a tablet whether sockets get through the school's network."""

    channel_layer_alias = None

    async def connect(self) -> None:
        if same_origin(self.scope):
            await self.accept()
            await self.send("hello")
        await self.close()


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = None

    async def connect(self) -> None:
        await self.close()
