"""The plan for daily backups. It is a file beside the database: it belongs to this computer."""

import json
import threading
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from sessions.backups.database import computers_zone
from sessions.backups.files import one_writer, reason, retry_if_locked, write_json
from sessions.backups.rotation import Backup, backups_in, every_backup_in, past_keeping
from sessions.errors import FixableError

MOST_KEPT = 365
OVERDUE_AFTER = timedelta(days=8)
CLOCK_DRIFT = timedelta(minutes=5)
SECONDS_FOR_A_DRIVE = 2

# What `record` could not write, by the plan's file.
_unwritten: dict[Path, dict[str, Any]] = {}


@dataclass(frozen=True)
class BackupSchedule:
    folder: str = ""
    # In days.
    keep: int = 14
    # In the backups' names, so that computers that share a folder never delete each other's.
    tag: str = ""
    # Which data folder and records the tag was made for.
    installation: str = ""
    is_on_this_computers_disk: bool = False
    # For each backup that is dated in the future, the day on which that was noticed.
    noticed: dict[str, str] = field(default_factory=dict)
    # Who said "My records are kept elsewhere", and when.
    elsewhere_by: str = ""
    elsewhere_since: float = 0
    # Seconds since 1970. `last` counts backups from the command line too.
    last_daily: float = 0
    last: float = 0
    failure: str = ""
    snapshot_failure: str = ""
    # No more exposed here than the records beside it, and in no backup.
    passphrase: str = field(default="", repr=False)
    passphrase_since: float = 0
    # The folder, days and passphrase that take over once that passphrase has been typed back.
    waiting: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def locked(self) -> bool:
        return bool(self.folder and self.passphrase)

    @property
    def needs_a_place(self) -> bool:
        return not self.elsewhere_since and (not self.folder or self.is_on_this_computers_disk)

    @property
    def last_at(self) -> datetime | None:
        return _moment(self.last)

    @property
    def elsewhere_at(self) -> datetime | None:
        return _moment(self.elsewhere_since)

    @property
    def overdue(self) -> bool:
        """A time in the future counts as overdue: it does not say when the backup was made."""
        return not (self.last_at and -CLOCK_DRIFT < timezone.now() - self.last_at <= OVERDUE_AFTER)

    @property
    def missing(self) -> bool:
        return bool(self.folder) and not self.backups

    @property
    def failing(self) -> bool:
        return bool(self.failure) or self.missing

    @property
    def due(self) -> bool:
        """Once in each of this computer's calendar days: a laptop is seldom on for 24 hours."""
        now = datetime.now(computers_zone())
        last = datetime.fromtimestamp(self.last_daily, now.tzinfo)
        return bool(self.folder) and (last.date() != now.date() or bool(self.failure))

    @property
    def backups(self) -> list[Backup]:
        return [backup for backup in self._in_the_folder if backup.tag == self.tag]

    @property
    def others_backups(self) -> list[Backup]:
        return [backup for backup in self._in_the_folder if backup.tag != self.tag]

    @cached_property
    def _in_the_folder(self) -> list[Backup]:
        """Away from school, a network drive takes half a minute to fail. No page waits for that."""
        found: list[Backup] = []
        if self.folder:
            looking = threading.Thread(
                target=lambda: found.extend(every_backup_in(Path(self.folder))), daemon=True
            )
            looking.start()
            looking.join(SECONDS_FOR_A_DRIVE)
        return list(found)

    def given_up_by(self, folder: Path, keep: int) -> list[Backup]:
        """The backups that this change would delete before their time."""
        backups = backups_in(folder, self.tag)
        # Any new day pushes one out. More may go in a folder that was in use before.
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


def _moment(seconds: float) -> datetime | None:
    return datetime.fromtimestamp(seconds, timezone.get_current_timezone()) if seconds else None


def current_plan() -> BackupSchedule:
    try:
        return _stored_plan()
    except OSError as error:
        failure = f"The backup settings in {_plan_file()} cannot be read ({reason(error)})."
        return replace(BackupSchedule(**_unwritten.get(_plan_file(), {})), failure=failure)


def change_plan(**changes: Any) -> None:
    file = _plan_file()
    try:
        with one_writer():
            write_json(file, asdict(replace(_stored_plan(), **changes)))
            _unwritten.pop(file, None)
    except OSError as error:
        raise FixableError(
            f"The backup settings could not be saved in {file.parent} ({reason(error)})."
        ) from error


def record(**outcome: Any) -> None:
    """Change the plan. With the data disk full, this process remembers the change."""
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
        return BackupSchedule(**_unwritten.get(file, {}))


def _plan_file() -> Path:
    return Path(settings.DATA_DIR) / "backup-plan.json"
