"""Puts a backup in the database's place, after checking it and keeping what was there."""

import shutil
import sqlite3
from pathlib import Path
from typing import IO

from sessions.backups.database import (
    copy_database,
    is_sound,
    opened,
    reason,
    safety_copy_path,
    scratch_file,
)
from sessions.backups.upgrade import migrations_in, refuse_newer
from sessions.errors import FixableError

SQLITE_HEADER = b"SQLite format 3\0"
IN_EVERY_VERSION = {("staff", "0001_initial"), ("records", "0001_initial")}
NOT_A_BACKUP = "That file is not a Circledeck backup, so nothing was changed."
DAMAGED = "That backup is damaged or incomplete, so nothing was changed."


def restore_backup(backup: IO[bytes], database: Path) -> Path | None:
    """Returns where the replaced data was kept, if there was any."""
    if backup.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
        raise FixableError(NOT_A_BACKUP)
    try:
        with scratch_file(database.parent) as copy:
            with copy.open("wb") as file:
                file.write(SQLITE_HEADER)
                shutil.copyfileobj(backup, file)
            _check(copy)
            kept = _keep(database) if database.exists() else None
            database.touch(mode=0o600)
            # One transaction: a crash leaves the old data, and open connections see the new.
            with opened(copy) as source, opened(database) as target:
                source.backup(target)
    except (OSError, sqlite3.Error) as error:
        raise FixableError(f"The backup could not be restored ({reason(error)}).") from error
    return kept


def _check(file: Path) -> None:
    try:
        with opened(file) as backup:
            if not is_sound(backup) or file.stat().st_size < _size_of(backup):
                raise FixableError(DAMAGED)
            applied = migrations_in(backup)
    except sqlite3.DatabaseError as error:
        raise FixableError(DAMAGED) from error
    if not applied >= IN_EVERY_VERSION:
        raise FixableError(NOT_A_BACKUP)
    refuse_newer(applied, "That backup")


def _size_of(database: sqlite3.Connection) -> int:
    """SQLite reads a cut-off last page as zeros, which can pass its own check."""
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(database.execute(query).fetchone()[0])


def _keep(database: Path) -> Path:
    kept = safety_copy_path("before-restore")
    if _is_readable(database):
        copy_database(database, kept)
        return kept
    # Damage is a common reason to restore. Keep the very bytes, for whoever may rescue them.
    for suffix in ("", "-wal", "-shm"):
        part = Path(f"{database}{suffix}")
        if part.exists():
            shutil.move(part, f"{kept}{suffix}")
    return kept


def _is_readable(file: Path) -> bool:
    try:
        with opened(file) as database:
            return is_sound(database)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return False
