"""The copies that are made in the data folder before the database is upgraded or replaced."""

import re
import shutil
import time
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from django.conf import settings

from sessions.backups.database import STAMP, computers_zone, dated_path, not_saved
from sessions.backups.files import retry_if_locked

BEFORE_UPGRADE, BEFORE_RESTORE, DAMAGED = "before-upgrade", "before-restore", "damaged"
EARLIER_RECORDS = "earlier-records"
DAYS_KEPT = 30
DATED = re.compile(r"[a-z-]+-(\d{4}-\d\d-\d\d-\d{6})")


def folder() -> Path:
    return Path(settings.DATA_DIR) / "safety-copies"


def files(label: str = "") -> list[Path]:
    return [file for file in folder().glob(f"{label}*") if file.is_file()]


def new_path(label: str, suffix: str = ".sqlite3") -> Path:
    try:
        folder().mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise not_saved(folder(), error) from error
    return dated_path(folder(), label, suffix)


def move_in(database: Path, label: str) -> Path:
    """Move a database here with its log, byte for byte, for whoever may rescue it."""
    kept = new_path(label)
    for suffix in ("", "-wal", "-shm"):
        part = Path(f"{database}{suffix}")
        if part.exists():
            retry_if_locked(partial(shutil.move, part, f"{kept}{suffix}"))
            Path(f"{kept}{suffix}").touch()
    return kept


def delete_expired() -> None:
    """Delete the copies that are over `DAYS_KEPT` days old. One from the future ages from now."""
    for file in files():
        with suppress(OSError, ValueError):
            if file.stat().st_mtime > time.time():
                file.touch()
            if dated := DATED.match(file.name):
                named = datetime.strptime(dated[1], STAMP).replace(tzinfo=computers_zone())
                made = min(named.timestamp(), file.stat().st_mtime)
                if time.time() - made > DAYS_KEPT * 24 * 60 * 60:
                    file.unlink()
