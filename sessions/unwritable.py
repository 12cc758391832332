"""Tells a full disk and a read-only data folder from other errors, so that reading can go on."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from sessions.errors import FixableError

# SQLite reports a quota, or no room for its log's index, as a failed write.
FULL = {"SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100"}
FULL_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# Each of SQLite's has several endings. The numbers, here and above, are PostgreSQL's.
READ_ONLY = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "25006")
READ_ONLY_ERRNOS = (errno.EROFS, errno.EACCES, errno.EPERM)


def is_full(error: BaseException) -> bool:
    return _code(error) in FULL or getattr(error, "errno", None) in FULL_ERRNOS


def is_read_only(error: BaseException) -> bool:
    if isinstance(error, OSError):
        is_ours = str(error.filename).startswith(str(settings.DATA_DIR))
        return is_ours and error.errno in READ_ONLY_ERRNOS
    return _code(error).startswith(READ_ONLY)


@contextmanager
def if_writable() -> Iterator[None]:
    """Skip the rest of the block if the database cannot be written to.

    For what a page notes in passing. Inside a transaction the error stands, since it ended that.
    """
    try:
        yield
    except DatabaseError as error:
        if connection.in_atomic_block or not (is_full(error) or is_read_only(error)):
            raise


def require_writable(database: Path) -> None:
    """Refuse a read-only SQLite file, which would open without complaint and then save nothing."""
    for file in (database, Path(f"{database}-wal"), Path(f"{database}-shm")):
        if file.exists() and not os.access(file, os.W_OK):
            raise FixableError(
                f"Circledeck cannot write to {file}, which is read-only,"
                " so change its permissions, or show this to your IT person."
            )


def _code(error: BaseException) -> str:
    """Return the database driver's name for the error, which Django's own error wraps."""
    source = error.__cause__ if isinstance(error, DatabaseError) else error
    return getattr(source, "sqlite_errorname", None) or getattr(source, "sqlstate", None) or ""
