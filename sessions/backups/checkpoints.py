"""Looks after SQLite's write-ahead log while the server runs.

Older versions of SQLite can lose saved work if one connection writes just as another starts a
checkpoint (https://sqlite.org/wal.html#walresetbug). Pages and moves have separate connections,
and any commit may start a checkpoint. So there, one thread makes them all, with writers held off.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.db.backends.signals import connection_created

from sessions.backups.database import opened

SECONDS_BETWEEN_CHECKPOINTS = 2


def has_wal_reset_bug(version: tuple[int, ...]) -> bool:
    backported = (3, 44, 6) <= version < (3, 45) or (3, 50, 7) <= version < (3, 51)
    return version < (3, 51, 3) and not backported


@contextmanager
def wal_checkpointer(database: Path) -> Iterator[None]:
    """Checkpoint SQLite's log on a thread. Enter it while Django has no connection open."""
    stopping = threading.Event()

    def keep_checkpointing() -> None:
        while not stopping.wait(SECONDS_BETWEEN_CHECKPOINTS):
            with suppress(sqlite3.Error):  # Such as a full disk. The log keeps everything.
                _checkpoint(database)

    thread = threading.Thread(target=keep_checkpointing, name="checkpoints", daemon=True)
    with opened(database) as held:
        # While any connection is open, the others need not rebuild the log.
        held.execute("PRAGMA fullfsync=ON")
        held.execute("PRAGMA schema_version").fetchall()
        if not has_wal_reset_bug(sqlite3.sqlite_version_info):
            yield
            return
        connection_created.connect(_leave_checkpoints_to_us)
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()
            connection_created.disconnect(_leave_checkpoints_to_us)


def _leave_checkpoints_to_us(connection: Any, **_signal: object) -> None:
    connection.connection.execute("PRAGMA wal_autocheckpoint=0")


def _checkpoint(database: Path) -> None:
    # A FULL checkpoint also holds writers off, but would do so for as long as a backup reads.
    with opened(database) as writer, opened(database) as checkpointer:
        checkpointer.execute("PRAGMA fullfsync=ON")
        writer.execute("BEGIN IMMEDIATE")
        checkpointer.execute("PRAGMA wal_checkpoint(PASSIVE)")
