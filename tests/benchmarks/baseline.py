"""The yardstick: a stock Channels consumer that echoes to its table's sockets, with no database."""

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.conf import settings
from django.urls import path

settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}})


class Echo(AsyncWebsocketConsumer):
    async def connect(self):
        self.table = f"table-{self.scope['url_route']['kwargs']['table']}"
        await self.channel_layer.group_add(self.table, self.channel_name)
        await self.accept()

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.table, self.channel_name)

    async def receive(self, text_data=None, bytes_data=None):
        await self.channel_layer.group_send(self.table, {"type": "echo", "text": text_data})

    async def echo(self, event):
        await self.send(event["text"])


application = URLRouter([path("<int:table>/socket/", Echo.as_asgi())])
