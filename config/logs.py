"""Logs that say what broke and where, and never what it was working on.

Request paths hold seat links, and exception messages quote names and answers. No pattern can
find them all, so the formatter prints only what comes from the source code.
"""

import logging
import sys
import threading
import traceback
from collections.abc import Iterator

from sessions.errors import FixableError

OUR_PACKAGES = ("config", "games", "questions", "sessions")


class PrivateFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        heading = f"{self.formatTime(record)} {record.levelname} {record.name}: {_summary(record)}"
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([heading, *_tracebacks(error)])


def log_uncaught_errors() -> None:
    """Python prints these itself, message and all, unless they are sent to the log."""
    logger = logging.getLogger(__name__)
    logging.captureWarnings(True)
    threading.excepthook = lambda hook: logger.error("A thread failed", exc_info=hook.exc_value)
    sys.unraisablehook = lambda hook: logger.error("A clean-up failed", exc_info=hook.exc_value)


def causes(error: BaseException | None) -> list[BaseException]:
    """The error, then what led to it, and so on."""
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def _summary(record: logging.LogRecord) -> str:
    if match := getattr(getattr(record, "request", None), "resolver_match", None):
        return f"status {getattr(record, 'status_code', 'unknown')} from {match.view_name}"
    if record.name.partition(".")[0] not in OUR_PACKAGES:
        # Libraries put values into the message itself.
        return f"reported by {record.funcName} ({record.filename}:{record.lineno})"
    values = record.args if isinstance(record.args, tuple) else ()
    safe = tuple(
        value if isinstance(value, int | float | FixableError) else "…" for value in values
    )
    return str(record.msg) % safe if safe else str(record.msg)


def _tracebacks(error: BaseException | None) -> Iterator[str]:
    for link in reversed(causes(error)):
        yield "Traceback (most recent call last):"
        yield from (frame.rstrip() for frame in traceback.format_tb(link.__traceback__))
        yield f"{type(link).__module__}.{type(link).__qualname__} {_code(link)}".rstrip()


def _code(error: BaseException) -> str:
    codes = (getattr(error, name, None) for name in ("sqlite_errorname", "sqlstate", "errno"))
    return next((f"[{code}]" for code in codes if code), "")
