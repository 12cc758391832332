"""Which files in a folder are our daily backups, and which of them have had their time."""

import re
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby
from pathlib import Path

from django.template.defaultfilters import pluralize
from django.utils import dateformat

from sessions.backups import locking
from sessions.backups.database import STAMP, computers_zone, opened

NAME = re.compile(
    r"circledeck-(?P<tag>\w+)-(?P<stamp>\d{4}-\d\d-\d\d-\d{6})(_\d+)?\.sqlite3(\.age)?"
)
# A backup made just after a mistake must not replace the day's only good one.
KEPT_OF_TODAY = 2
# "CD", in the upper half of SQLite's application id. The lower half is the tag.
APPLICATION = 0x4344


@dataclass(frozen=True, order=True)
class Backup:
    made_at: datetime
    file: Path
    tag: str

    @property
    def day(self) -> date:
        return self.made_at.date()

    @property
    def locked(self) -> bool:
        return self.file.suffix == locking.SUFFIX


def as_backup(file: Path) -> Backup | None:
    """What a daily backup's name says of it."""
    with suppress(ValueError):
        if name := NAME.fullmatch(file.name):
            made_at = datetime.strptime(name["stamp"], STAMP).replace(tzinfo=computers_zone())
            return Backup(made_at, file, name["tag"])
    return None


def backups_in(folder: Path, tag: str) -> list[Backup]:
    """Newest first. Other files in the folder are never listed, and so never deleted."""
    try:
        found = [as_backup(file) for file in folder.iterdir()]
    except OSError:
        return []
    return sorted((backup for backup in found if backup and backup.tag == tag), reverse=True)


def past_keeping(backups: list[Backup], days: int) -> list[Backup]:
    """Those of the days before the newest `days`. Today counts, even if a wrong clock says so."""
    today = datetime.now(computers_zone()).date()
    other_days = sorted({backup.day for backup in backups} - {today}, reverse=True)
    return [backup for backup in backups if backup.day in other_days[days - 1 :]]


def superseded(backups: list[Backup], newest: Path) -> list[Backup]:
    """Those that a later backup of the same day replaces."""
    today = datetime.now(computers_zone()).date()
    in_order = sorted(backups, key=lambda each: (each.day, each.file == newest, each), reverse=True)
    return [
        backup
        for day, same_day in groupby(in_order, lambda each: each.day)
        for backup in list(same_day)[KEPT_OF_TODAY if day == today else 1 :]
    ]


def in_words(backups: list[Backup]) -> str:
    first, last = (dateformat.format(end(backups).day, "F j, Y") for end in (min, max))
    count = f"{len(backups)} backup{pluralize(backups)}"
    return f"{count} from {first}" + (f" to {last}" if last != first else "")


def write_tag(database: Path, tag: str) -> None:
    """Every copy then carries it, and a restore finds the earlier backups again."""
    with suppress(sqlite3.Error, ValueError), opened(database) as data:
        if tag_in(data) != tag:
            data.execute(f"PRAGMA application_id = {APPLICATION << 16 | int(tag, 16)}")


def tag_in(database: sqlite3.Connection) -> str:
    application, tag = divmod(database.execute("PRAGMA application_id").fetchone()[0], 1 << 16)
    return f"{tag:04x}" if application == APPLICATION else ""
