"""Runs the server in a process of its own, for whoever has no terminal to watch.

A pipe joins the two. The server stops as on Ctrl-C when it is told to or the pipe closes, so it
never outlives the process that started it.
"""

import gc
import logging
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from config.flags import set_up_django
from config.server.watching import Status
from sessions.errors import FixableError

ASK, STOP = "status", "stop"
LOG = "last-run.log"
SECONDS_TO_ANSWER = 5
# The backup that it makes on its way out may take a minute.
SECONDS_TO_STOP = 90


class Background:
    """Serves `folder`, on the port that it had last time if that is free."""

    def __init__(
        self,
        folder: Path,
        demo_game: str | None = None,
        usual_port: int = 8000,
        unset: Iterable[str] = (),
    ) -> None:
        self._folder = folder
        self._status: Status | None = None
        self._problem = ""
        port = _remembered_port(folder) or usual_port
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(
            target=_run, args=(theirs, folder, port, demo_game, list(unset))
        )
        self._process.start()
        theirs.close()

    def last_status(self) -> Status | None:
        """Return the last status, or None while it starts. Raise FixableError if it has ended."""
        try:
            self._receive()
        except (EOFError, OSError):
            self._problem = (
                "Circledeck stopped unexpectedly. What was saved is safe, so start it again."
                f" If this keeps happening, show your IT person {self._folder / LOG}."
            )
        if self._problem:
            raise FixableError(self._problem)
        return self._status

    def fresh_status(self) -> Status | None:
        if self.last_status():
            with suppress(OSError):
                self._pipe.send(ASK)
                self._pipe.poll(SECONDS_TO_ANSWER)
        return self.last_status()

    def stop(self) -> str:
        """Stop the server, and return what went wrong on its way out, if anything."""
        with suppress(OSError):
            self._pipe.send(STOP)
        self._process.join(SECONDS_TO_STOP)
        self._process.kill()
        self._problem = ""
        with suppress(EOFError, OSError):
            self._receive()
        return self._problem

    def _receive(self) -> None:
        while not self._problem and self._pipe.poll():
            self._take(self._pipe.recv())

    def _take(self, message: Status | str) -> None:
        if isinstance(message, str):
            self._problem = message
            return
        if not self._status:
            # Tablets keep the address. A full disk only costs them that.
            with suppress(OSError):
                (self._folder / "port").write_text(str(urlsplit(message.link).port))
        self._status = message


def _remembered_port(folder: Path) -> int | None:
    with suppress(OSError, ValueError):
        port = int((folder / "port").read_text())
        return port if 0 < port <= 65535 else None
    return None


def _run(pipe: Any, folder: Path, port: int, demo_game: str | None, unset: list[str]) -> None:
    # Here, so that the window need not load it.
    from django.db import DatabaseError

    def answer(status: Callable[[], Status], stop: Callable[[], None]) -> None:
        def each_question() -> None:
            with suppress(EOFError, OSError):
                for _ in chain([ASK], iter(pipe.recv, STOP)):
                    with suppress(DatabaseError):
                        pipe.send(status())
            stop()

        # Only now, so that a stop never cuts into an upgrade of the records.
        threading.Thread(target=each_question, daemon=True).start()

    for name in unset:
        os.environ.pop(name, None)
    # What it prints holds a password and links. Its log holds nothing private.
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    with suppress(OSError):
        folder.mkdir(mode=0o700, exist_ok=True)
        sys.stderr = (folder / LOG).open("w", buffering=1, encoding="utf-8")
    try:
        gc.disable()  # As the command does. `serve` turns it on again.
        set_up_django(folder, is_demo=bool(demo_game))
        from config.server.serve import serve

        serve(port, None, demo_game, open_browser=False, watcher=answer)
        _require_last_backup()
    except FixableError as problem:
        with suppress(OSError):
            pipe.send(problem.without_a_terminal)
    except Exception:
        logging.getLogger(__name__).exception("The server failed")


def _require_last_backup() -> None:
    """Raise if the backup at stopping failed: the laptop may be wiped before the next start."""
    from sessions.backups.plan import current_plan

    if failure := current_plan().failure:
        raise FixableError(
            f"Your records are saved on this computer, but the backup did not work. {failure}"
            " Plug in its drive and start Circledeck, and it tries again."
        )
