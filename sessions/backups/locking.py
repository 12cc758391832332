"""Locked backups: the standard `age` format, with a passphrase.

pyrage holds the interpreter lock for the seconds that it works. That would stop every game, so
`age_worker` does it in a process of its own. Most of its memory goes to scrypt, whose cost age sets
by the computer's speed. With a passphrase, pyrage can neither choose that cost nor stream.
"""

import json
import subprocess
import sys
from pathlib import Path

from sessions.errors import FixableError

AGE_HEADER = b"age-encryption.org/"
SUFFIX = ".age"


def lock(database: Path, target: Path, passphrase: str) -> None:
    _in_a_process("lock", database, target, passphrase)


def unlock(backup: Path, target: Path, passphrase: str) -> bool:
    """False if it is the wrong passphrase."""
    return _in_a_process("unlock", backup, target, passphrase)


def _in_a_process(job: str, source: Path, target: Path, passphrase: str) -> bool:
    finished = subprocess.run(
        [sys.executable, "-m", "sessions.backups.age_worker"],
        cwd=Path(__file__).parents[2],
        # Not as arguments, which other accounts can list.
        input=json.dumps([job, str(source.absolute()), str(target.absolute()), passphrase]),
        capture_output=True,
        encoding="ascii",
        errors="replace",
        # Ctrl-C is meant for the server, which waits for the backup.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    if finished.returncode:
        raise FixableError(
            f"Circledeck could not {job} the backup, perhaps for lack of memory,"
            " so close other programs and try again."
        )
    answer = json.loads(finished.stdout)
    if "system_error" in answer:
        raise OSError(answer["system_error"])
    if "refusal" in answer:
        raise FixableError(answer["refusal"])
    return bool(answer["done"])
