"""Passes the command's flags to the settings, which read the environment."""

import os
from pathlib import Path


def set_up_django(
    data: Path | None,
    *,
    is_demo: bool = False,
    host: str | None = None,
    staff_over_http: bool = False,
    serves_https: bool = False,
) -> None:
    import django

    # Records are for this account's eyes only, even in a folder that others can list.
    os.umask(0o077)
    flags = {
        "CIRCLEDECK_DATA": data,
        "CIRCLEDECK_DEMO": "1" if is_demo else None,
        "CIRCLEDECK_HOST": host,
        "CIRCLEDECK_STAFF_OVER_HTTP": "1" if staff_over_http else None,
        "CIRCLEDECK_HTTPS": "1" if serves_https else None,
    }
    os.environ.update({name: str(value) for name, value in flags.items() if value})
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
