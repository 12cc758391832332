"""Writes files so that they appear whole or not at all, on any system and any drive."""

import hashlib
import json
import os
import secrets
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from django.conf import settings
from filelock import FileLock

T = TypeVar("T")

PARTIAL = ".circledeck-partial-"
ABANDONED_AFTER_SECONDS = 60 * 60
PAUSES = (0.05, 0.1, 0.25, 0.5, 1, 2)


@contextmanager
def one_writer() -> Iterator[None]:
    """Take the lock that the server's threads and the command line share. It can be nested."""
    with ExitStack() as stack:
        # A disk with no room even for the lock must not prevent a backup to another.
        with suppress(OSError):
            stack.enter_context(FileLock(settings.DATA_DIR / "backups.lock", is_singleton=True))
        yield


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Yield an empty private file beside its destination, so that renaming it is atomic."""
    with one_writer():
        clear_abandoned(folder)
        # Not `tempfile`, which on Windows tries two billion names in an unwritable folder.
        file = folder / f"{_our_prefix()}{os.getpid()}-{secrets.token_hex(4)}"
        file.touch(mode=0o600, exist_ok=False)
        try:
            yield file
        finally:
            for suffix in ("", "-journal", "-wal", "-shm"):
                with suppress(OSError):
                    retry_if_locked(Path(f"{file}{suffix}").unlink)


def put_in_place(partial: Path, target: Path) -> None:
    """Flush a file to disk and then rename it, so that a power cut leaves no empty file."""
    with retry_if_locked(lambda: partial.open("r+b")) as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":
            import fcntl

            # There, fsync stops at the drive's own cache. Network drives may refuse this.
            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
    retry_if_locked(lambda: partial.replace(target))


def write_json(target: Path, value: object) -> None:
    with scratch_file(target.parent) as partial:
        partial.write_text(json.dumps(value, indent=2), encoding="utf-8")
        put_in_place(partial, target)


def clear_abandoned(folder: Path) -> None:
    """Delete the partial files of killed copies. A colleague's may still be growing."""
    with one_writer(), suppress(OSError):
        for file in folder.glob(f"{PARTIAL}*"):
            ours = file.name.startswith(_our_prefix())
            killed = ours and not file.name.startswith(f"{_our_prefix()}{os.getpid()}-")
            if killed or time.time() - file.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                with suppress(OSError):
                    file.unlink()


def retry_if_locked(attempt: Callable[[], T]) -> T:
    """Retry on PermissionError: on Windows, a virus scanner holds a fresh file for a moment."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return attempt()
        time.sleep(pause)
    return attempt()


def reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def _our_prefix() -> str:
    place = ascii((socket.gethostname(), os.path.realpath(settings.DATA_DIR)))
    return f"{PARTIAL}{hashlib.sha256(place.encode()).hexdigest()[:8]}-"
