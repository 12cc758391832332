"""`circledeck backup` and `circledeck restore`. Each returns what to tell the user."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.utils import timezone

from sessions.backups.daily import MOST_KEPT, back_up_to, change_plan
from sessions.backups.database import copy_database, opened, reason, sqlite_file
from sessions.backups.places import prepared_folder
from sessions.backups.restore import IN_EVERY_VERSION, restore_backup
from sessions.backups.upgrade import applied_migrations, migrations_in
from sessions.data_folder import sole_use
from sessions.errors import FixableError

DATABASE_PARTS = ("", "-wal", "-shm", "-journal", ".lock")
# A backup's header says that it has no write-ahead log. That of a database in use does not.
LOG_MODE, NO_LOG = 18, b"\x01"


def back_up(file: Path) -> str:
    database = _database_to_back_up()
    if os.path.realpath(file) in (os.path.realpath(database) + end for end in DATABASE_PARTS):
        raise FixableError(f"{file} is a name that the database uses, so choose another file name.")
    if os.path.lexists(file) and not _is_replaceable(file):
        raise FixableError(
            f"{file} is already there and is not a backup, so choose another file name."
        )
    copy_database(database, file.absolute())
    # A full disk is a good moment for a backup to another drive, and must not fail it.
    with suppress(OSError):
        change_plan(last=timezone.now().timestamp())
    return f"Everything is backed up in {file}"


def back_up_daily(folder: Path, keep: int) -> str:
    _database_to_back_up()
    if not 1 <= keep <= MOST_KEPT:
        raise FixableError(f"--daily takes the number of backups to keep, from 1 to {MOST_KEPT}.")
    file = back_up_to(prepared_folder(str(folder.absolute())), keep)
    return f"Everything is backed up in {file}, and will be each day that Circledeck runs."


def restore(file: Path) -> str:
    database = _sqlite_only("restore it with pg_restore")
    try:
        with sole_use(database), file.open("rb") as backup:
            kept = restore_backup(backup, database)
    except OSError as error:
        raise FixableError(f"Circledeck cannot read {file} ({reason(error)}).") from error
    done = "The backup is restored."
    return f"{done} What it replaced is kept in {kept}" if kept else done


def _database_to_back_up() -> Path:
    database = _sqlite_only("back it up with pg_dump")
    if not applied_migrations():
        raise FixableError(f"There is no Circledeck data in {database.parent}.")
    return database


def _sqlite_only(advice: str) -> Path:
    if database := sqlite_file():
        return database
    raise FixableError(f"This data is in PostgreSQL, so {advice}.")


def _is_replaceable(file: Path) -> bool:
    """An earlier backup, as a nightly script has, or an empty file, as `mktemp` makes."""
    try:
        if not file.is_file():
            return False
        with file.open("rb") as existing:
            header = existing.read(LOG_MODE + 1)
        if header[LOG_MODE:] != NO_LOG:
            return not header
        with opened(file) as earlier:
            return migrations_in(earlier) >= IN_EVERY_VERSION
    except (OSError, sqlite3.Error):
        return False
