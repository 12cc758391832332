"""Decides when the running server makes a backup and a snapshot.

It asks SQLite whether anything has changed, so no page or move has to tell it.
"""

import logging
import math
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from sessions.backups import daily, erasures, safety_copies, snapshots
from sessions.backups.database import opened, records_id
from sessions.backups.files import clear_abandoned
from sessions.backups.plan import current_plan
from sessions.errors import FixableError

logger = logging.getLogger(__name__)

# All in seconds.
BETWEEN_LOOKS = 2
QUIET = 60
# A game, or a tab that keeps its sign-in alive, may never go quiet.
LONGEST_WAIT = 10 * 60
# A concern is saved again and again as it is typed.
BETWEEN_URGENT = 10
BETWEEN_RETRIES = 2 * 60
TO_QUIT = 60
# A change to what these return is backed up at once.
URGENT = (
    "SELECT id, child_id, words, action_taken, closed_at FROM records_concern",
    "SELECT key FROM backups_erasure",
)


class BackupTimer:
    """Times are those of a monotonic clock. The start counts as a change, in case of a crash."""

    def __init__(self, database: Path, watching: sqlite3.Connection, now: float) -> None:
        self._database, self._watching = database, watching
        self._version, self._urgent_rows = self._read_version(), self._read_urgent_rows()
        self._first_change = self._last_change = now
        self._last_try = -math.inf
        self._is_urgent = not snapshots.snapshots()

    def look(self, now: float) -> None:
        self._notice_changes(now)
        since_last_try = now - self._last_try
        if (
            (self._is_urgent and since_last_try >= BETWEEN_URGENT)
            or now - self._last_change >= QUIET
            or now - self._first_change >= LONGEST_WAIT
            or (since_last_try >= BETWEEN_RETRIES and _is_owed())
        ):
            self._last_try, self._is_urgent = now, False
            self._first_change = self._last_change = math.inf
            back_up(self._database)

    def _notice_changes(self, now: float) -> None:
        if (version := self._read_version()) != self._version:
            self._first_change, self._last_change = min(self._first_change, now), now
            rows = self._read_urgent_rows()
            self._is_urgent |= rows != self._urgent_rows
            self._version, self._urgent_rows = version, rows

    def _read_version(self) -> object:
        return self._read("PRAGMA data_version")

    def _read_urgent_rows(self) -> object:
        return hash(tuple(map(self._read, URGENT)))

    def _read(self, query: str) -> object:
        """An error counts as a change, and the backup that follows reports it."""
        with suppress(sqlite3.Error):
            return tuple(self._watching.execute(query))
        return None


def _is_owed() -> bool:
    plan = current_plan()
    return plan.due or bool(plan.snapshot_failure)


def back_up(database: Path) -> None:
    """Back up to the chosen folder first, since a computer that is shutting down may not wait."""
    # An empty database, as after damage, must not push out the copies of the real one.
    with suppress(FixableError):
        if not records_id(database):
            return
    with suppress(DatabaseError):
        erasures.reach_copies()
    daily.back_up_now()
    if not settings.IS_DEMO:
        snapshots.take_snapshot(database)
    safety_copies.delete_expired()


@contextmanager
def backing_up(database: Path) -> Iterator[None]:
    """Back up on a thread, so that no game waits for a slow drive, and once more on quitting."""
    stopping, quitting = threading.Event(), threading.Event()

    def keep_looking() -> None:
        if folder := current_plan().folder:
            clear_abandoned(Path(folder))
        with opened(database) as watching:
            timer = BackupTimer(database, watching, time.monotonic())
            while not stopping.is_set():
                with _surviving():
                    timer.look(time.monotonic())
                stopping.wait(BETWEEN_LOOKS)
        if quitting.is_set():
            with _surviving():
                back_up(database)

    thread = threading.Thread(target=keep_looking, name="backups", daemon=True)
    thread.start()
    try:
        yield
        quitting.set()
    finally:
        stopping.set()
        thread.join(TO_QUIT)


@contextmanager
def _surviving() -> Iterator[None]:
    """Log any error and go on: the next backup depends on this thread."""
    try:
        yield
    except Exception:
        logger.exception("A backup could not be started")
    finally:
        connection.close()
