"""Makes the daily backups: as a day starts, after notes are signed, and on quitting."""

import logging
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from sessions.backups import locking, rotation
from sessions.backups.database import copy_database, dated_path, safety_copies, sqlite_file
from sessions.backups.files import clear_abandoned, one_writer
from sessions.backups.plan import change_plan, current_plan, record
from sessions.errors import FixableError
from sessions.records.models import Addendum, Note

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 60
SECONDS_BETWEEN_RETRIES = 600
SECONDS_TO_QUIT = 60
# Long enough to sign a whole group's notes.
AFTER_SIGNING = timedelta(minutes=5)


def back_up_to(folder: Path, keep: int, passphrase: str = "") -> Path:
    """Make a backup now and, if that works, every day from now on."""
    database = sqlite_file()
    assert database, "PostgreSQL is backed up with pg_dump"
    with one_writer():
        plan, started = current_plan(), time.time()
        tag = plan.tag or secrets.token_hex(2)
        rotation.write_tag(database, tag)
        suffix = ".sqlite3" + (locking.SUFFIX if passphrase else "")
        # A missing folder is not created: it may be a drive that is unplugged.
        file = dated_path(folder, f"circledeck-{tag}", suffix)
        copy_database(database, file, passphrase)
        record(last_daily=started, last=started, failure="")
        wanted = {"folder": str(folder), "keep": keep, "tag": tag, "passphrase": passphrase}
        if passphrase != plan.passphrase:
            wanted["passphrase_since"] = started
        if any(getattr(plan, name) != value for name, value in wanted.items()):
            try:
                change_plan(**wanted)
            except FixableError as problem:
                raise FixableError(f"Everything is backed up in {file}. {problem}") from problem
        backups = rotation.backups_in(folder, tag)
        for old in {*rotation.past_keeping(backups, keep), *rotation.superseded(backups, file)}:
            if old.file != file:
                with suppress(OSError):
                    old.file.unlink()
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


def back_up_if_due() -> None:
    with one_writer():
        plan = current_plan()
        if plan.due or (plan.folder and _notes_are_waiting(plan.last_daily)):
            back_up_now()


@contextmanager
def backing_up() -> Iterator[None]:
    """Keeps to the plan on a thread of its own, so that no game waits for a slow drive."""
    stopping, quitting = threading.Event(), threading.Event()

    def keep_looking() -> None:
        clear_abandoned(settings.DATA_DIR)
        clear_abandoned(safety_copies())
        if folder := current_plan().folder:
            clear_abandoned(Path(folder))
        while not stopping.is_set():
            try:
                back_up_if_due()
            except Exception:  # Tomorrow's backup depends on this thread.
                logger.exception("The daily backup could not be started")
            connection.close()
            failing = current_plan().failure
            stopping.wait(SECONDS_BETWEEN_RETRIES if failing else SECONDS_BETWEEN_LOOKS)
        if quitting.is_set():
            back_up_now()

    thread = threading.Thread(target=keep_looking, name="daily backup", daemon=True)
    thread.start()
    try:
        yield
        quitting.set()
    finally:
        stopping.set()
        thread.join(SECONDS_TO_QUIT)


def _notes_are_waiting(last_backup: float) -> bool:
    span = datetime.fromtimestamp(last_backup, UTC), timezone.now() - AFTER_SIGNING
    return (
        Note.objects.filter(signed_at__range=span).exists()
        or Addendum.objects.filter(at__range=span).exists()
    )
