from django.apps import AppConfig


class RedactionConfig(AppConfig):
    name = "sessions.redaction"

    def ready(self) -> None:
        from sessions.redaction.listeners import listen

        listen()
