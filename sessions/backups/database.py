"""Whole copies of the SQLite database. A backup is one such copy, and nothing else."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import connection

from sessions.errors import FixableError
from sessions.staff import time_zones

PARTIAL = ".circledeck-partial-"
ABANDONED_AFTER_SECONDS = 60 * 60


def sqlite_file() -> Path | None:
    """None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def opened(file: Path) -> closing[sqlite3.Connection]:
    """Not Django's connection, which would create a missing file and switch any to WAL."""
    # The empty authority lets a Windows network path through: file:////server/share.
    path = file.absolute().as_uri().removeprefix("file:")
    uri = f"file:{path}" if path.startswith("///") else f"file://{path}"
    return closing(sqlite3.connect(f"{uri}?mode=rw", uri=True, timeout=20))


def copy_database(source: Path, target: Path) -> None:
    """Safe while a game is played. `target` appears whole and checked, or not at all."""
    try:
        with scratch_file(target.parent) as partial:
            with opened(source) as original, opened(partial) as copy:
                original.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
                if not is_sound(copy):
                    raise FixableError(f"The data in {source} is damaged, so restore a backup.")
            put_in_place(partial, target)
    except (OSError, sqlite3.Error) as error:
        raise FixableError(
            f"No copy could be saved in {target.parent} ({reason(error)})."
        ) from error


def is_sound(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty private file beside its destination, so that renaming it is atomic."""
    _clear_abandoned(folder)
    # Not in a temporary folder, whose permissions on Windows would shut out a reinstalled account.
    handle, name = tempfile.mkstemp(prefix=PARTIAL, dir=folder)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            Path(name + suffix).unlink(missing_ok=True)


def put_in_place(partial: Path, target: Path) -> None:
    """On disk first, or a power cut could leave an empty file under the new name."""
    with partial.open("r+b") as file:
        os.fsync(file.fileno())
    partial.replace(target)


def _clear_abandoned(folder: Path) -> None:
    """A crash in the middle of a copy leaves records in a hidden file."""
    for file in folder.glob(f"{PARTIAL}*"):
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                file.unlink()


def safety_copy_path(label: str, suffix: str = ".sqlite3") -> Path:
    folder = Path(settings.DATA_DIR) / "safety-copies"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise FixableError(f"No copy could be saved in {folder} ({reason(error)}).") from error
    return dated_path(folder, label, suffix)


@cache
def computers_zone() -> ZoneInfo:
    """Django puts the process itself on UTC."""
    return ZoneInfo(time_zones.of_this_computer())


def dated_path(folder: Path, label: str, suffix: str = ".sqlite3") -> Path:
    stem = f"{label}-{datetime.now(computers_zone()):%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{stem}{f'_{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())


def reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
