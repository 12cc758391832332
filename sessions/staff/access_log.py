"""Writes the access log. A record can be read even while its entry cannot be stored."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import DatabaseError, connection
from django.utils import timezone

from sessions import reserve
from sessions.repeating import repeating
from sessions.staff.models import Access, Facilitator
from sessions.unwritable import if_writable

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 2

Entry = dict[str, Any]

_waiting: list[Entry] = []
"""Readings from while the data folder was read-only, or the disk full and its reserve used up."""


def log_access(
    by: Facilitator,
    kind: Access.Kind,
    child_ids: Iterable[int],
    what: str,
    group_id: int | None = None,
) -> None:
    """`what` is a fixed phrase such as "session note", never a name or a child's words.

    Give the group if the record belongs to one: the entry is then for its leaders' eyes.
    """
    log_access_in_groups(by, kind, ((child_id, group_id) for child_id in child_ids), what)


def log_access_in_groups(
    by: Facilitator, kind: Access.Kind, about: Iterable[tuple[int, int | None]], what: str
) -> None:
    """Log each pair of a child's id and a group's, drawing on the reserve if the disk is full.

    If that is not enough, viewing goes ahead and its entries wait. Any other kind raises.
    """
    shared = {"facilitator_id": by.pk, "kind": kind, "what": what, "at": timezone.now()}
    entries = [shared | {"child_id": child, "group_id": group} for child, group in about]
    if _try_to_store(entries):
        return
    reserve.make_room_for_the_log()
    if kind != Access.Kind.VIEWED:
        _store(entries)
    elif not _try_to_store(entries):
        _waiting.extend(entries)


@contextmanager
def catching_up() -> Iterator[None]:
    """Store the entries that had to wait as soon as that works, and try once more at the end."""
    try:
        with repeating(_store_waiting, SECONDS_BETWEEN_TRIES, "access log"):
            yield
    finally:
        _store_waiting()
        if _waiting:
            logger.warning("%d entries of the access log could not be saved.", len(_waiting))


def _store_waiting() -> None:
    """Only one thread takes from the list, and others add at its end, so it needs no lock."""
    if entries := _waiting.copy():
        with suppress(DatabaseError):
            _store(entries)
            del _waiting[: len(entries)]
        connection.close()


def _try_to_store(entries: list[Entry]) -> bool:
    with if_writable():
        _store(entries)
        return True
    return False


def _store(entries: list[Entry]) -> None:
    Access.objects.bulk_create(Access(**entry) for entry in entries)
