"""Which files in a folder are our daily backups, and which of them have had their time."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby
from pathlib import Path

from django.template.defaultfilters import pluralize
from django.utils import dateformat

from sessions.backups import locking
from sessions.backups.database import STAMP, computers_zone

NAME = re.compile(
    r"circledeck-(?P<tag>\w+)-(?P<stamp>\d{4}-\d\d-\d\d-\d{6})(_\d+)?\.sqlite3(\.age)?"
)
# A backup made just after a mistake must not replace the day's only good one.
KEPT_OF_TODAY = 2


@dataclass(frozen=True, order=True)
class Backup:
    made_at: datetime
    file: Path
    tag: str

    @property
    def day(self) -> date:
        return self.made_at.date()

    @property
    def is_from_the_future(self) -> bool:
        return self.day > today()

    @property
    def locked(self) -> bool:
        return self.file.suffix == locking.SUFFIX


def today() -> date:
    return datetime.now(computers_zone()).date()


def as_backup(file: Path) -> Backup | None:
    """What a daily backup's name says of it."""
    with suppress(ValueError):
        if name := NAME.fullmatch(file.name):
            made_at = datetime.strptime(name["stamp"], STAMP).replace(tzinfo=computers_zone())
            return Backup(made_at, file, name["tag"])
    return None


def every_backup_in(folder: Path) -> list[Backup]:
    """Newest first, whichever computer made them."""
    try:
        return sorted(filter(None, map(as_backup, folder.iterdir())), reverse=True)
    except OSError:
        return []


def backups_in(folder: Path, tag: str) -> list[Backup]:
    """Newest first. Other files in the folder are never listed, and so never deleted."""
    return [backup for backup in every_backup_in(folder) if backup.tag == tag]


def past_keeping(backups: list[Backup], days: int) -> list[Backup]:
    """Those of the days before the newest `days`. Today counts, and no later day does."""
    earlier = sorted({backup.day for backup in backups if backup.day < today()}, reverse=True)
    return [backup for backup in backups if backup.day in earlier[days - 1 :]]


def outlived(backups: list[Backup], days: int, noticed: dict[str, str]) -> list[Backup]:
    """Those dated in the future that `days` days of backups have followed.

    Either their date is wrong or today's is, so each counts as made on the day when it was
    `noticed`. Deleting them at once would let a clock that was reset empty the folder.
    """
    made_on = {backup.day.isoformat() for backup in backups if not backup.is_from_the_future}
    return [
        backup
        for backup in backups
        if (since := noticed.get(backup.file.name)) and sum(day > since for day in made_on) >= days
    ]


def superseded(backups: list[Backup], newest: Path) -> list[Backup]:
    """Those that a later backup of the same day replaces."""
    in_order = sorted(backups, key=lambda each: (each.day, each.file == newest, each), reverse=True)
    return [
        backup
        for day, same_day in groupby(in_order, lambda each: each.day)
        for backup in list(same_day)[KEPT_OF_TODAY if day == today() else 1 :]
    ]


def in_words(backups: list[Backup]) -> str:
    first, last = (dateformat.format(end(backups).day, "F j, Y") for end in (min, max))
    count = f"{len(backups)} backup{pluralize(backups)}"
    return f"{count} from {first}" + (f" to {last}" if last != first else "")
