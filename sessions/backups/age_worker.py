"""The process that `locking` starts. It reads one job as JSON, and prints how it went."""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pyrage

from sessions.backups.database import DAMAGED, LOG_MODE, NO_LOG, opened, require_sound
from sessions.backups.files import reason, retry_if_locked
from sessions.errors import FixableError


def lock(database: Path, target: Path, passphrase: str) -> bool:
    # In memory, so that nothing readable touches the drive, and the data disk may be full.
    with opened(database) as original, closing(sqlite3.connect(":memory:")) as copy:
        original.backup(copy)
        require_sound(copy, database)
        plain = copy.serialize()
    plain = b"".join([plain[: LOG_MODE.start], NO_LOG, memoryview(plain)[LOG_MODE.stop :]])
    _write(target, pyrage.passphrase.encrypt(plain, passphrase))
    return True


def unlock(backup: Path, target: Path, passphrase: str) -> bool:
    try:
        plain = pyrage.passphrase.decrypt(retry_if_locked(backup.read_bytes), passphrase)
    except pyrage.DecryptError as error:
        # The message is all that tells pyrage's errors apart.
        if str(error) == "Decryption failed":
            return False
        if str(error).startswith("Excessive work"):
            raise FixableError(
                "This computer is too busy or too slow to unlock that backup,"
                " so close other programs and try again."
            ) from error
        raise FixableError(DAMAGED) from error
    _write(target, plain)
    return True


def _write(file: Path, contents: bytes) -> None:
    # If the server was killed and its scratch file has been cleared, this makes no new one.
    with retry_if_locked(lambda: file.open("r+b")) as target:
        target.write(contents)
        target.truncate()


def main() -> dict[str, object]:
    job, source, target, passphrase = json.load(sys.stdin)
    work = lock if job == "lock" else unlock
    try:
        return {"done": work(Path(source), Path(target), passphrase)}
    except (OSError, sqlite3.Error) as error:
        return {"system_error": reason(error)}
    except FixableError as problem:
        return {"refusal": str(problem)}


if __name__ == "__main__":
    print(json.dumps(main()))
