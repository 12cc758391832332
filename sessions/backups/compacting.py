"""Rewrites the SQLite file at start-up, if it may hold erased text or is largely empty."""

import logging
from contextlib import suppress

from django.db import OperationalError, connection

from sessions.groups.erasure.erasing import purge_deleted_text
from sessions.staff.models import Access

logger = logging.getLogger(__name__)

MOST_EMPTY_SHARE = 0.2
MOST_EMPTY_BYTES = 1024 * 1024


def compact_if_due() -> None:
    """Finish any erasure that was cut off after its commit, and give back unused room.

    An erasure commits its entry in the access log with it, and SQLite's `user_version` holds the
    last such entry that a start has cleared up after. So no moment of stopping is missed.
    """
    erasures = Access.objects.filter(kind=Access.Kind.ERASED, pk__gt=_pragma("user_version"))
    latest = erasures.order_by("pk").values_list("pk", flat=True).last()
    if latest is None:
        if _is_largely_empty():
            purge_deleted_text()
    elif purge_deleted_text():
        with suppress(OperationalError), connection.cursor() as cursor:
            cursor.execute(f"PRAGMA user_version = {latest:d}")
    else:
        logger.warning(
            "Traces of erased records may still be in the data files. The disk may be full, or"
            " another program may be reading them. Circledeck tries again each time it starts."
        )


def _is_largely_empty() -> bool:
    empty = _pragma("freelist_count")
    return (
        empty > _pragma("page_count") * MOST_EMPTY_SHARE
        and empty * _pragma("page_size") > MOST_EMPTY_BYTES
    )


def _pragma(name: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {name}")
        return int(cursor.fetchone()[0])
