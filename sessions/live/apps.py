from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "sessions.live"

    def ready(self) -> None:
        from sessions.live.listeners import listen

        listen()
