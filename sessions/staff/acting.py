"""Who is making the present change, for the signal receivers that no request reaches."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sessions.staff.models import Facilitator

acting: ContextVar[Facilitator | None] = ContextVar("acting", default=None)


@contextmanager
def acting_as(facilitator: Facilitator | None) -> Iterator[None]:
    token = acting.set(facilitator)
    try:
        yield
    finally:
        acting.reset(token)
