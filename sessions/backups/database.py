"""Whole copies of the SQLite database. A backup is one such copy, plain or locked."""

import sqlite3
from contextlib import closing
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import connection

from sessions.backups import locking
from sessions.backups.files import put_in_place, reason, retry_if_locked, scratch_file
from sessions.errors import FixableError
from sessions.staff import time_zones

SQLITE_HEADER = b"SQLite format 3\0"
# These two bytes say that a backup has no write-ahead log. Those of a database in use do not.
LOG_MODE, NO_LOG = slice(18, 20), b"\x01\x01"
STAMP = "%Y-%m-%d-%H%M%S"
DAMAGED = "That backup is damaged or incomplete, so nothing was changed."


def sqlite_file() -> Path | None:
    """None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def opened(file: Path, options: str = "") -> closing[sqlite3.Connection]:
    """Not Django's connection, which would create a missing file and switch any to WAL."""
    # The empty authority lets a Windows network path through: file:////server/share.
    path = file.absolute().as_uri().removeprefix("file:")
    uri = f"file:{path}" if path.startswith("///") else f"file://{path}"
    return closing(sqlite3.connect(f"{uri}?mode=rw{options}", uri=True, timeout=20))


def copy_database(source: Path, target: Path, passphrase: str = "") -> None:
    """Safe while a game is played. `target` appears whole and checked, or not at all."""
    try:
        with scratch_file(target.parent) as partial:
            if passphrase:
                locking.lock(source, partial, passphrase)
            else:
                _copy_plainly(source, partial)
            put_in_place(partial, target)
    except (OSError, sqlite3.Error) as error:
        raise not_saved(target.parent, error) from error


def _copy_plainly(source: Path, target: Path) -> None:
    # A network drive may have no locks, and a file that is ours alone needs none.
    with opened(source) as original, opened(target, "&nolock=1") as copy:
        original.backup(copy)
    # It arrives in WAL mode. SQLite could change that only by starting a log on that drive.
    with retry_if_locked(lambda: target.open("r+b")) as file:
        file.seek(LOG_MODE.start)
        file.write(NO_LOG)
    with opened(target, "&nolock=1") as copy:
        require_sound(copy, source)


def require_sound(copy: sqlite3.Connection, source: Path) -> None:
    if not is_sound(copy):
        raise FixableError(f"The data in {source} is damaged, so restore a backup.")


def is_sound(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def header_of(file: Path) -> bytes:
    """Never for a database that this process has open: closing the file would drop its locks."""
    with file.open("rb") as start:
        return start.read(100)


def not_saved(folder: Path, error: Exception) -> FixableError:
    return FixableError(f"No copy could be saved in {folder} ({reason(error)}).")


def safety_copies() -> Path:
    return Path(settings.DATA_DIR) / "safety-copies"


def safety_copy_path(label: str, suffix: str = ".sqlite3") -> Path:
    try:
        safety_copies().mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise not_saved(safety_copies(), error) from error
    return dated_path(safety_copies(), label, suffix)


@cache
def computers_zone() -> ZoneInfo:
    """Django puts the process itself on UTC."""
    return ZoneInfo(time_zones.of_this_computer())


def dated_path(folder: Path, label: str, suffix: str = ".sqlite3") -> Path:
    stem = f"{label}-{datetime.now(computers_zone()):{STAMP}}"
    paths = (folder / f"{stem}{f'_{n}' if n > 1 else ''}{suffix}" for n in count(1))
    try:
        return next(path for path in paths if not path.exists())
    except OSError as error:
        raise not_saved(folder, error) from error
