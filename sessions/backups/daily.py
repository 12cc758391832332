"""The daily backup. Its plan is a file beside the database: it belongs to this computer."""

import json
import logging
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from sessions.backups.database import (
    computers_zone,
    copy_database,
    dated_path,
    put_in_place,
    reason,
    scratch_file,
    sqlite_file,
)
from sessions.errors import FixableError

logger = logging.getLogger(__name__)

MOST_KEPT = 365
SECONDS_BETWEEN_LOOKS = 600
OVERDUE_AFTER = timedelta(days=8)

_one_writer = threading.RLock()


@dataclass(frozen=True)
class BackupSchedule:
    folder: str = ""
    keep: int = 14
    # In the backups' names, so that colleagues who share a folder never delete each other's.
    tag: str = ""
    # Seconds since 1970. `last` counts backups from the command line too.
    last_daily: float = 0
    last: float = 0
    failure: str = ""

    @property
    def last_at(self) -> datetime | None:
        zone = timezone.get_current_timezone()
        return datetime.fromtimestamp(self.last, zone) if self.last else None

    @property
    def overdue(self) -> bool:
        return not self.last_at or timezone.now() - self.last_at > OVERDUE_AFTER

    @property
    def due(self) -> bool:
        """Once in each of this computer's calendar days: a laptop is seldom on for 24 hours."""
        now = datetime.now(computers_zone())
        last = datetime.fromtimestamp(self.last_daily, now.tzinfo)
        return bool(self.folder) and last.date() != now.date()

    def backups(self) -> list[Path]:
        """Newest first. Other files in the folder are never listed, and so never deleted."""
        ours = re.compile(rf"circledeck-{self.tag}-\d{{4}}-\d\d-\d\d-\d{{6}}(_\d+)?\.sqlite3")
        try:
            files = list(Path(self.folder).iterdir()) if self.folder else []
        except OSError:
            return []
        return sorted((file for file in files if ours.fullmatch(file.name)), reverse=True)


def current_plan() -> BackupSchedule:
    try:
        return BackupSchedule(**json.loads(_plan_file().read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return BackupSchedule()


def change_plan(**changes: Any) -> BackupSchedule:
    with _one_writer, scratch_file(_plan_file().parent) as partial:
        plan = replace(current_plan(), **changes)
        partial.write_text(json.dumps(asdict(plan), indent=2), encoding="utf-8")
        put_in_place(partial, _plan_file())
    return plan


def back_up_to(folder: Path, keep: int) -> Path:
    """Make a backup now and, if that works, every day from now on."""
    database = sqlite_file()
    assert database, "PostgreSQL is backed up with pg_dump"
    with _one_writer:
        # A missing folder is not created: it may be a drive that is unplugged.
        tag = current_plan().tag or secrets.token_hex(2)
        try:
            file = dated_path(folder, f"circledeck-{tag}")
        except OSError as error:
            raise FixableError(f"No copy could be saved in {folder} ({reason(error)}).") from error
        copy_database(database, file)
        now = timezone.now().timestamp()
        plan = change_plan(
            folder=str(folder), keep=keep, tag=tag, last_daily=now, last=now, failure=""
        )
        # The new one stays even if a wrong clock has dated it before the others.
        for old in [other for other in plan.backups() if other != file][keep - 1 :]:
            with suppress(OSError):
                old.unlink()
    return file


def back_up_if_due() -> None:
    with _one_writer:
        plan = current_plan()
        if not plan.due:
            return
        try:
            back_up_to(Path(plan.folder), plan.keep)
        except FixableError as problem:
            if str(problem) != plan.failure:
                logger.warning("The daily backup failed. %s", problem)
                change_plan(failure=str(problem))


@contextmanager
def backing_up() -> Iterator[None]:
    """Keep to the plan on a thread of its own, so that no game waits for a slow drive."""
    stopping = threading.Event()

    def keep_looking() -> None:
        while not stopping.is_set():
            try:
                back_up_if_due()
            except OSError:
                logger.exception("The daily backup could not be recorded")
            stopping.wait(SECONDS_BETWEEN_LOOKS)

    thread = threading.Thread(target=keep_looking, name="daily backup", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(timeout=30)


def _plan_file() -> Path:
    return Path(settings.DATA_DIR) / "backup-plan.json"
