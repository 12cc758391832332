"""`circledeck backup` and `circledeck restore`. Each returns what to tell the user."""

import io
import os
import sqlite3
import sys
import time
from contextlib import redirect_stdout, suppress
from getpass import getpass
from pathlib import Path

from sessions.backups import erased_list, locking, rotation
from sessions.backups.daily import back_up_to
from sessions.backups.database import (
    LOG_MODE,
    NO_LOG,
    copy_database,
    header_of,
    opened,
    records_id,
    sqlite_file,
)
from sessions.backups.erasures import erase_again
from sessions.backups.files import reason
from sessions.backups.places import prepared_folder
from sessions.backups.plan import MOST_KEPT, current_plan, record
from sessions.backups.restore import IN_EVERY_VERSION, restore_backup
from sessions.backups.safety_copies import DAYS_KEPT
from sessions.backups.snapshots import snapshots
from sessions.backups.upgrade import applied_migrations, bring_up_to_date, migrations_in
from sessions.data_folder import sole_use
from sessions.errors import FixableError

DATABASE_PARTS = ("", "-wal", "-shm", "-journal", ".lock")
PASSPHRASE_VARIABLE = "CIRCLEDECK_BACKUP_PASSPHRASE"


def back_up(file: Path, lock: bool = False) -> str:
    database = _database_to_back_up()
    if os.path.realpath(file) in (os.path.realpath(database) + end for end in DATABASE_PARTS):
        raise FixableError(f"{file} is a name that the database uses, so choose another file name.")
    if os.path.lexists(file) and not _is_replaceable(file, lock):
        raise FixableError(
            f"{file} is already there and is not a backup, so choose another file name."
        )
    copy_database(database, file.absolute(), _passphrase(twice=True) if lock else "")
    record(last=time.time())
    return f"Everything is backed up{' and locked' if lock else ''} in {file}"


def back_up_daily(folder: Path, keep: int, lock: bool = False) -> str:
    _database_to_back_up()
    if not 1 <= keep <= MOST_KEPT:
        raise FixableError(f"--daily takes the number of days to keep, from 1 to {MOST_KEPT}.")
    plan, folder = current_plan(), prepared_folder(str(folder.absolute()))
    lost = plan.given_up_by(folder, keep)
    if lost and _can_ask() and not _agrees(f"Delete {rotation.in_words(lost)}?"):
        raise FixableError("Nothing was changed.")
    passphrase = _passphrase(twice=True) if lock else plan.passphrase
    file = back_up_to(folder, keep, passphrase)
    lines = [
        f"Everything is backed up{' and locked' if passphrase else ''} in {file},"
        " and will be each day that Circledeck runs."
    ]
    if lost:
        lines.append(f"Deleted {rotation.in_words(lost)}.")
    if older := current_plan().needing_an_older_passphrase:
        lines.append(f"Keep the old passphrase for {rotation.in_words(older)}.")
    return "\n".join(lines)


def restore(file: Path) -> str:
    database, log = _sqlite_only("restore it with pg_restore"), Path(f"{file}-wal")
    try:
        with sole_use(database), file.open("rb") as backup:
            locked = backup.peek().startswith(locking.AGE_HEADER)
            passphrase = _passphrase() if locked else ""
            beside = erased_list.in_folder(file.parent)
            restored = restore_backup(
                backup, database, passphrase, log if log.exists() else None, beside
            )
            erased = _erase_again()
    except OSError as error:
        raise FixableError(f"Circledeck cannot read {file} ({reason(error)}).") from error
    done = "The backup is restored."
    if restored.may_lack_recent_work:
        done = (
            "The file is restored, but recent work may be missing: it is a copy of the working"
            f" database, not a backup, and {log.name} is not beside it."
        )
    lines = [
        f"{done} {restored.from_when}",
        *erased,
        "Everybody is signed out, and invitations are canceled.",
        "These accounts are active, with the passwords that they had then: "
        + (", ".join(restored.active_accounts) or "none"),
    ]
    if restored.kept:
        lines.append(f"What it replaced is kept for {DAYS_KEPT} days in {restored.kept}")
    return "\n".join(lines)


def _erase_again() -> list[str]:
    """Erasing needs this version's tables. With nobody to erase, the backup's stay as they are."""
    if not erased_list.on_this_computer():
        return []
    with redirect_stdout(io.StringIO()):  # It would name a safety copy that erasing deletes.
        bring_up_to_date()
    return erase_again()


def _can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _agrees(question: str) -> bool:
    with suppress(EOFError):
        return input(f"{question} [y/N] ").strip().lower().startswith("y")
    return False


def _passphrase(twice: bool = False) -> str:
    passphrase = os.environ.get(PASSPHRASE_VARIABLE, "")
    if not passphrase and _can_ask():
        with suppress(EOFError):
            typed = getpass("Passphrase: ")
            if typed and twice and typed != getpass("The same again: "):
                raise FixableError("The two passphrases differ, so nothing was backed up.")
            passphrase = typed
    if not passphrase:
        raise FixableError(
            f"A locked backup needs a passphrase, so type one or set {PASSPHRASE_VARIABLE}."
        )
    return passphrase


def _database_to_back_up() -> Path:
    database = _sqlite_only("back it up with pg_dump")
    if not applied_migrations():
        raise FixableError(f"There is no Circledeck data in {database.parent}.")
    # An empty database, as after damage, must not replace a backup of the real one.
    if snapshots() and not records_id(database):
        raise FixableError("The records need mending, so start Circledeck and open its link first.")
    return database


def _sqlite_only(advice: str) -> Path:
    if database := sqlite_file():
        return database
    raise FixableError(f"This data is in PostgreSQL, so {advice}.")


def _is_replaceable(file: Path, lock: bool) -> bool:
    """An earlier backup, as a nightly script has, or an empty file, as `mktemp` makes."""
    try:
        if not file.is_file():
            return False
        header = header_of(file)
        if header.startswith(locking.AGE_HEADER):
            return lock
        if header[LOG_MODE] != NO_LOG:
            return not header
        with opened(file) as earlier:
            return migrations_in(earlier) >= IN_EVERY_VERSION
    except (OSError, sqlite3.Error):
        return False
