"""Puts a backup in the database's place, after checking it and keeping what was there."""

import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO

from django.utils import dateformat

from sessions.backups import locking, rotation
from sessions.backups.database import (
    DAMAGED,
    LOG_MODE,
    NO_LOG,
    SQLITE_HEADER,
    computers_zone,
    copy_database,
    header_of,
    is_sound,
    opened,
    safety_copy_path,
)
from sessions.backups.files import reason, retry_if_locked, scratch_file
from sessions.backups.plan import change_plan, current_plan
from sessions.backups.upgrade import migrations_in, refuse_newer
from sessions.errors import FixableError
from sessions.staff.paper_codes import as_printed

IN_EVERY_VERSION = {("staff", "0001_initial"), ("records", "0001_initial")}
NOT_A_BACKUP = "That file is not a Circledeck backup, so nothing was changed."
# Plain SQL, on columns that every version has, because the backup may be from any.
NEWEST_WORK = """
    SELECT max(at) FROM (
        SELECT max(at) AS at FROM staff_access
        UNION SELECT max(coalesce(last_login, date_joined)) FROM staff_facilitator
        UNION SELECT max(coalesce(ended_at, started_at)) FROM records_session
        UNION SELECT max(signed_at) FROM records_note
    )
"""
ACTIVE_ACCOUNTS = "SELECT username FROM staff_facilitator WHERE is_active ORDER BY username"


class PassphraseError(FixableError):
    """It is missing or wrong. The file may well be sound."""


@dataclass(frozen=True)
class Restored:
    # From a daily backup's name. Any other file tells only of the newest work in it.
    made_at: datetime | None
    newest_work: datetime | None
    # A copy of the working database lacks whatever was still in its write-ahead log.
    may_lack_recent_work: bool
    active_accounts: list[str]
    tag: str
    # Where the replaced data is, if there was any.
    kept: Path | None = None

    @property
    def from_when(self) -> str:
        if not (moment := self.made_at or self.newest_work):
            return "It holds no work yet."
        when = dateformat.format(moment.astimezone(computers_zone()), r"F j, Y, \a\t g:i A")
        return f"It was made on {when}." if self.made_at else f"Its newest work is from {when}."


def restore_backup(
    backup: IO[bytes], database: Path, passphrase: str = "", log: Path | None = None
) -> Restored:
    """`log` is the write-ahead log that was copied together with a working database."""
    start = backup.read(len(locking.AGE_HEADER))
    if not start.startswith((SQLITE_HEADER, locking.AGE_HEADER)):
        raise FixableError(NOT_A_BACKUP)
    try:
        with scratch_file(database.parent) as copy:
            with copy.open("wb") as file:
                file.write(start)
                shutil.copyfileobj(backup, file)
            passphrase = _unlock(copy, passphrase) if start == locking.AGE_HEADER else ""
            restored = _prepare(copy, Path(getattr(backup, "name", "")), log)
            kept = _keep(database) if database.exists() else None
            database.touch(mode=0o600)
            # One transaction: a crash leaves the old data, and open connections see the new.
            with opened(copy) as source, opened(database) as target:
                target.execute("PRAGMA fullfsync=ON")
                source.backup(target)
    except (OSError, sqlite3.Error) as error:
        raise FixableError(f"The backup could not be restored ({reason(error)}).") from error
    _carry_on_from(restored.tag, passphrase)
    return replace(restored, kept=kept)


def _unlock(file: Path, typed: str) -> str:
    """Returns the passphrase in the spelling that opened it."""
    if not typed:
        raise PassphraseError("That backup is locked, so it needs its passphrase.")
    for passphrase in dict.fromkeys([as_printed(typed), typed]):
        if locking.unlock(file, file, passphrase):
            return passphrase
    raise PassphraseError("That passphrase does not open this backup, so nothing was changed.")


def _prepare(copy: Path, name: Path, log: Path | None) -> Restored:
    header, daily = header_of(copy), rotation.as_backup(name)
    if not header.startswith(SQLITE_HEADER):
        raise FixableError(NOT_A_BACKUP)
    was_in_use = header[LOG_MODE] != NO_LOG
    if was_in_use and log:
        shutil.copyfile(log, f"{copy}-wal")
    try:
        with opened(copy) as backup:
            backup.execute("PRAGMA journal_mode=DELETE")
            _check(backup, copy.stat().st_size)
            # Somebody who has been deactivated since could otherwise be in without a password.
            backup.executescript("DELETE FROM django_session; DELETE FROM staff_invitation")
            (newest,) = backup.execute(NEWEST_WORK).fetchone()
            return Restored(
                made_at=daily.made_at if daily else None,
                newest_work=datetime.fromisoformat(newest).replace(tzinfo=UTC) if newest else None,
                may_lack_recent_work=was_in_use and not log,
                active_accounts=[username for (username,) in backup.execute(ACTIVE_ACCOUNTS)],
                tag=daily.tag if daily else rotation.tag_in(backup),
            )
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise
        raise FixableError(DAMAGED) from error


def _check(backup: sqlite3.Connection, size: int) -> None:
    # SQLite reads a cut-off last page as zeros, which can pass its own check.
    whole = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if not is_sound(backup) or size < backup.execute(whole).fetchone()[0]:
        raise FixableError(DAMAGED)
    applied = migrations_in(backup)
    if not applied >= IN_EVERY_VERSION:
        raise FixableError(NOT_A_BACKUP)
    refuse_newer(applied, "That backup")


def _carry_on_from(tag: str, passphrase: str) -> None:
    """A wiped computer takes up its earlier backups, and the sheet that opens them."""
    if (tag or passphrase) and not current_plan().tag:
        with suppress(FixableError):
            change_plan(tag=tag, passphrase=passphrase)


def _keep(database: Path) -> Path:
    kept = safety_copy_path("before-restore")
    if _is_readable(database):
        copy_database(database, kept)
        return kept
    # Damage is a common reason to restore. Keep the very bytes, for whoever may rescue them.
    for suffix in ("", "-wal", "-shm"):
        part = Path(f"{database}{suffix}")
        if part.exists():
            retry_if_locked(partial(shutil.move, part, f"{kept}{suffix}"))
    return kept


def _is_readable(file: Path) -> bool:
    try:
        with opened(file) as database:
            return is_sound(database)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return False
