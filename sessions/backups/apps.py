from django.apps import AppConfig


class BackupsConfig(AppConfig):
    """Keeps the data safe: backups, restores and upgrades. It has no models."""

    name = "sessions.backups"
