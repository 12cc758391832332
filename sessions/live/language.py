"""The language that live screens are rendered in.

Django keeps the active language in a store that costs more to read than a cached piece does,
so the renderer notes it here as well, and switches only when it differs.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.utils import translation

_spoken: ContextVar[str] = ContextVar("spoken", default="")


def language() -> str:
    return _spoken.get() or translation.get_language()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    same = code == language()
    token = _spoken.set(code)
    try:
        if same:
            yield
        else:
            with translation.override(code):
                yield
    finally:
        _spoken.reset(token)
