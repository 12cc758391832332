from django.apps import AppConfig


class BackupsConfig(AppConfig):
    name = "sessions.backups"

    def ready(self) -> None:
        from sessions.backups import erasures, first_place
        from sessions.groups.erasure.signals import erasing
        from sessions.paperwork.notes.signals import signing

        erasing.connect(erasures.remember)
        signing.connect(first_place.ask_before_signing)
