from django.apps import AppConfig


class HostingConfig(AppConfig):
    """Keeps the data safe: backups, restores and upgrades. It has no models."""

    name = "config.hosting"
