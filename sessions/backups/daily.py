"""Makes a backup in the chosen folder, and deletes this installation's old ones there."""

import logging
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings

from sessions.backups import erased_list, locking, rotation
from sessions.backups.database import (
    copy_database,
    dated_path,
    not_saved,
    records_id,
    sqlite_file,
)
from sessions.backups.files import one_writer
from sessions.backups.places import is_off_this_computer
from sessions.backups.plan import BackupSchedule, change_plan, current_plan, record
from sessions.errors import FixableError

logger = logging.getLogger(__name__)


def back_up_to(folder: Path, keep: int, passphrase: str = "") -> Path:
    """Make a backup now and, if that works, from now on."""
    database = sqlite_file()
    assert database, "PostgreSQL is backed up with pg_dump"
    with one_writer():
        plan, started = current_plan(), time.time()
        # A copy of the data folder has another file number, and a fresh start has other records.
        installation = f"{settings.DATA_DIR.stat().st_ino}-{records_id(database)}"
        tag = plan.tag if _owns_its_tag(plan, installation) else secrets.token_hex(4)
        suffix = ".sqlite3" + (locking.SUFFIX if passphrase else "")
        # A missing folder is not created: it may be a drive that is unplugged.
        file = dated_path(folder, f"circledeck-{tag}", suffix)
        copy_database(database, file, passphrase)
        try:
            erased_list.copy_to(folder, tag)
            is_on_this_disk = not is_off_this_computer(folder)
        except OSError as error:
            raise not_saved(folder, error) from error
        record(
            last_daily=started,
            last=started,
            failure="",
            tag=tag,
            installation=installation,
            is_on_this_computers_disk=is_on_this_disk,
        )
        wanted: dict[str, Any] = {"folder": str(folder), "keep": keep, "passphrase": passphrase}
        if passphrase != plan.passphrase:
            wanted["passphrase_since"] = started
        if not is_on_this_disk:
            wanted |= {"elsewhere_by": "", "elsewhere_since": 0}
        if any(getattr(plan, name) != value for name, value in wanted.items()):
            try:
                change_plan(**wanted)
            except FixableError as problem:
                raise FixableError(f"Everything is backed up in {file}. {problem}") from problem
        _delete_old(rotation.backups_in(folder, tag), file, keep, plan.noticed)
    return file


def back_up_now() -> bool:
    """By the plan, if there is one. A failure goes into the plan, for the pages to show."""
    with one_writer():
        plan = current_plan()
        if not plan.folder:
            return False
        try:
            back_up_to(Path(plan.folder), plan.keep, plan.passphrase)
        except FixableError as problem:
            if str(problem) != plan.failure:
                record(failure=str(problem))
                logger.warning("The daily backup failed. %s", problem)
            return False
    return True


def _owns_its_tag(plan: BackupSchedule, installation: str) -> bool:
    if plan.installation:
        return plan.installation == installation
    # A restore by version 0.2.0 took over the tag, and left the passphrase without a date.
    return bool(plan.tag and plan.folder) and not (plan.passphrase and not plan.passphrase_since)


def _delete_old(
    backups: list[rotation.Backup], newest: Path, keep: int, noticed_before: dict[str, str]
) -> None:
    future = [backup.file.name for backup in backups if backup.is_from_the_future]
    today = rotation.today().isoformat()
    noticed = {name: min(noticed_before.get(name, today), today) for name in future}
    if noticed != noticed_before:
        record(noticed=noticed)
    for old in {
        *rotation.past_keeping(backups, keep),
        *rotation.superseded(backups, newest),
        *rotation.outlived(backups, keep, noticed),
    }:
        if old.file != newest:
            with suppress(OSError):
                old.file.unlink()
