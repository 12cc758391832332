"""A file that holds a little of the disk, for signing in and the access log once it is full.

It gives the room back a part at a time, since whatever filled the disk may take what is free.
"""

import os
import threading
from contextlib import suppress
from pathlib import Path

from django.db import connection

KB = 1024
SIZE = 2048 * KB
KEPT_FOR_SIGNING_IN = 768 * KB

_resizing = threading.Lock()


def make_room_to_sign_in() -> None:
    _leave_free(256 * KB, keep=0)


def make_room_for_the_log() -> None:
    _leave_free(64 * KB, keep=KEPT_FOR_SIGNING_IN)


def is_drawn_on() -> bool:
    try:
        return _file().stat().st_size < SIZE
    except OSError:
        return True


def _leave_free(room: int, keep: int) -> None:
    """Make the reserve as large as it can be with `room` free beside it, from `keep` to `SIZE`.

    So this creates it, draws on it and refills it. It finds out what is free by writing, because
    a quota does not show in a disk's free space.
    """
    if connection.vendor != "sqlite":
        return
    with _resizing, suppress(OSError), _file().open("ab", buffering=0) as reserve:
        least = min(keep, reserve.tell())
        with suppress(OSError):
            while reserve.tell() < SIZE + room:
                # Random, so that a disk which compresses cannot store it in less.
                reserve.write(os.urandom(32 * KB))
        reserve.truncate(max(least, min(SIZE, reserve.tell() - room)))


def _file() -> Path:
    return Path(connection.settings_dict["NAME"]).with_name("reserved-space")
