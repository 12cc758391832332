from django.urls import path, re_path

from sessions.live import consumers

websocket_urlpatterns = [
    path("s/<slug:slug>/socket/", consumers.TabletConsumer.as_asgi(), name="tablet-socket"),
    path("console/<int:pk>/socket/", consumers.ConsoleConsumer.as_asgi(), name="console-socket"),
    path("check/socket/", consumers.CheckConsumer.as_asgi(), name="check-socket"),
    re_path("", consumers.NoSuchSocket.as_asgi(), name="no-such-socket"),
]
