"""The list of erasures, which a restore does not replace: a file here, and one with the backups.

It knows a child by marks: hashes of their joining cards' keys, and of their number with the times
of their groups and sessions. None is made from a name. The number alone would not do, because a
colleague's computer gives the same numbers to other children.
"""

import hashlib
import json
import secrets
import sqlite3
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from django.conf import settings

from sessions.backups.database import opened, records_id
from sessions.backups.files import one_writer, retry_if_locked, write_json
from sessions.errors import FixableError

NAME = "erased.json"
MOST_BYTES = 20 * 1024**2
# Plain SQL, on columns that every version has.
LAST_ACCESS = "SELECT id, at FROM staff_access ORDER BY id DESC LIMIT 1"
# Those since the list began are in it, and their marks there are surer than a child's number.
ERASED_AFTER = """SELECT child_id, facilitator_id FROM staff_access
                  WHERE kind = 'erased' AND id > ? AND NOT EXISTS (
                      SELECT 1 FROM django_migrations WHERE app = 'backups' AND applied < at)"""
GROUPS_OF = """SELECT created_at FROM roster_group
               WHERE id IN (SELECT group_id FROM roster_membership WHERE child_id = ?)"""


@dataclass(frozen=True)
class Entry:
    marks: list[str]
    # The marks of the groups that the child was erased from. Empty for their whole record.
    groups: list[str]
    # The number of the facilitator who erased them.
    by: int
    key: str = field(default_factory=lambda: secrets.token_hex(16))
    # Seconds since 1970.
    at: float = field(default_factory=time.time)


def mark(*parts: str | int | datetime) -> str:
    plain = [part.timestamp() if isinstance(part, datetime) else part for part in parts]
    return hashlib.sha256(json.dumps(plain).encode()).hexdigest()[:20]


def read_list(file: IO[bytes]) -> list[Entry]:
    """Raise ValueError if it is not such a list."""
    try:
        return [_entry(each) for each in json.loads(file.read(MOST_BYTES))]
    except (TypeError, RecursionError) as error:
        raise ValueError("Not a list") from error


def _entry(stored: object) -> Entry:
    match stored:
        case {
            "marks": [*marks],
            "groups": [*groups],
            "by": int(by),
            "key": str(key),
            "at": float(at),
        } if key.isalnum() and len(key) == 32 and 0 <= by < 2**63 and 0 <= at < 2**63:
            return Entry(list(map(str, marks)), list(map(str, groups)), by, key, at)
    raise ValueError("Not an erasure")


def on_this_computer() -> list[Entry]:
    with suppress(OSError):
        return _read(settings.DATA_DIR / NAME)
    return []


def in_folder(folder: Path) -> list[Entry]:
    """Return the entries of every computer that backs up there."""
    entries = []
    with suppress(OSError):
        for file in folder.glob(f"circledeck-*-{NAME}"):
            with suppress(OSError):
                entries += _read(file)
    return entries


def add(entries: Iterable[Entry]) -> None:
    _add_to(settings.DATA_DIR / NAME, entries)


def copy_to(folder: Path, tag: str) -> None:
    _add_to(folder / f"circledeck-{tag}-{NAME}", on_this_computer())


def _add_to(file: Path, entries: Iterable[Entry]) -> None:
    with one_writer():
        listed = {entry.key: entry for entry in _read(file)}
        if new := {entry.key: entry for entry in entries if entry.key not in listed}:
            write_json(file, [asdict(entry) for entry in (listed | new).values()])


def _read(file: Path) -> list[Entry]:
    with suppress(FileNotFoundError, ValueError), retry_if_locked(lambda: file.open("rb")) as text:
        return read_list(text)
    return []


def stored_in(database: Path) -> list[Entry]:
    """Return the erasures that the database has had, in case the list here is lost."""
    select = 'SELECT marks, "groups", "by", key, at FROM backups_erasure'
    with suppress(sqlite3.Error, ValueError), opened(database) as now:
        rows = now.execute(select)
        return [
            Entry(json.loads(marks), json.loads(groups), *rest) for marks, groups, *rest in rows
        ]
    return []


def logged(database: Path, backup: Path) -> list[Entry]:
    """Return the erasures in the database's access log since this earlier copy of it was made.

    Versions up to 0.2.0 kept no list, so this is all that tells of theirs.
    """
    with suppress(FixableError, sqlite3.Error), opened(database) as now, opened(backup) as then:
        last = then.execute(LAST_ACCESS).fetchone()
        same = "SELECT 1 FROM staff_access WHERE id = ? AND at = ?"
        if records_id(database) == records_id(backup) and (
            not last or now.execute(same, last).fetchone()
        ):
            erased = now.execute(ERASED_AFTER, [last[0] if last else 0]).fetchall()
            return [entry for child, by in erased if (entry := _logged(now, then, child, by))]
    return []


def _logged(now: sqlite3.Connection, then: sqlite3.Connection, child: int, by: int) -> Entry | None:
    def groups_in(database: sqlite3.Connection) -> set[datetime]:
        rows = database.execute(GROUPS_OF, [child])
        return {datetime.fromisoformat(made).replace(tzinfo=UTC) for (made,) in rows}

    staying = groups_in(now)
    left = groups_in(then) - staying
    marks = [mark(child, group) for group in left]
    return Entry(marks, [mark(group) for group in left] if staying else [], by) if left else None
