from django.apps import AppConfig


class RecordsConfig(AppConfig):
    name = "sessions.records"

    def ready(self) -> None:
        from sessions.records.names.listeners import listen

        listen()
