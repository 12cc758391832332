"""The plan for daily backups. It is a file beside the database: it belongs to this computer."""

import json
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from sessions.backups.database import computers_zone
from sessions.backups.files import one_writer, put_in_place, reason, retry_if_locked, scratch_file
from sessions.backups.rotation import Backup, backups_in, past_keeping
from sessions.errors import FixableError

MOST_KEPT = 365
OVERDUE_AFTER = timedelta(days=8)
SECONDS_FOR_A_DRIVE = 2

# What `record` could not write, by the plan's file.
_unwritten: dict[Path, dict[str, Any]] = {}


@dataclass(frozen=True)
class BackupSchedule:
    folder: str = ""
    # In days.
    keep: int = 14
    # In the backups' names, so that colleagues who share a folder never delete each other's.
    tag: str = ""
    # Seconds since 1970. `last` counts backups from the command line too.
    last_daily: float = 0
    last: float = 0
    failure: str = ""
    # No more exposed here than the records beside it, and in no backup.
    passphrase: str = field(default="", repr=False)
    passphrase_since: float = 0
    # The folder, days and passphrase that take over once that passphrase has been typed back.
    waiting: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def locked(self) -> bool:
        return bool(self.folder and self.passphrase)

    @property
    def last_at(self) -> datetime | None:
        zone = timezone.get_current_timezone()
        return datetime.fromtimestamp(self.last, zone) if self.last else None

    @property
    def overdue(self) -> bool:
        return not self.last_at or timezone.now() - self.last_at > OVERDUE_AFTER

    @property
    def missing(self) -> bool:
        return bool(self.folder) and not self.backups

    @property
    def is_on_this_computers_disk(self) -> bool:
        with suppress(OSError):
            drives = (Path(each).stat().st_dev for each in (self.folder, settings.DATA_DIR))
            return bool(self.backups) and len(set(drives)) == 1
        return False

    @property
    def due(self) -> bool:
        """Once in each of this computer's calendar days: a laptop is seldom on for 24 hours."""
        now = datetime.now(computers_zone())
        last = datetime.fromtimestamp(self.last_daily, now.tzinfo)
        return bool(self.folder) and (last.date() != now.date() or bool(self.failure))

    @cached_property
    def backups(self) -> list[Backup]:
        """Away from school, a network drive takes half a minute to fail. No page waits for that."""
        found: list[Backup] = []
        if self.folder:
            looking = threading.Thread(
                target=lambda: found.extend(backups_in(Path(self.folder), self.tag)), daemon=True
            )
            looking.start()
            looking.join(SECONDS_FOR_A_DRIVE)
        return list(found)

    def given_up_by(self, folder: Path, keep: int) -> list[Backup]:
        """The backups that this change would delete before their time."""
        backups = backups_in(folder, self.tag)
        # Any new day pushes one out. More may go in a folder that a restore has found again.
        is_usual = keep >= self.keep and not past_keeping(backups, keep + 1)
        return [] if is_usual else past_keeping(backups, keep)

    @property
    def unlocked_backups(self) -> list[Backup]:
        return [backup for backup in self.backups if not backup.locked]

    @property
    def needing_an_older_passphrase(self) -> list[Backup]:
        # A name has no fractions of a second.
        since = int(self.passphrase_since)
        return [each for each in self.backups if each.locked and each.made_at.timestamp() < since]


def current_plan() -> BackupSchedule:
    try:
        return _stored_plan()
    except OSError:
        return BackupSchedule()


def change_plan(**changes: Any) -> None:
    file = _plan_file()
    try:
        with scratch_file(file.parent) as partial:
            plan = replace(_stored_plan(), **changes)
            partial.write_text(json.dumps(asdict(plan), indent=2), encoding="utf-8")
            put_in_place(partial, file)
            _unwritten.pop(file, None)
    except OSError as error:
        raise FixableError(
            f"The backup settings could not be saved in {file.parent} ({reason(error)})."
        ) from error


def record(**outcome: Any) -> None:
    """How a backup went. With the data disk full, this process remembers it."""
    with one_writer():
        try:
            change_plan(**outcome)
        except FixableError:
            _unwritten.setdefault(_plan_file(), {}).update(outcome)


def _stored_plan() -> BackupSchedule:
    file = _plan_file()
    try:
        stored = json.loads(retry_if_locked(file.read_bytes))
        return BackupSchedule(**stored | _unwritten.get(file, {}))
    except (FileNotFoundError, ValueError, TypeError):
        return BackupSchedule()


def _plan_file() -> Path:
    return Path(settings.DATA_DIR) / "backup-plan.json"
