"""Puts Daphne on uvloop, which serves about a tenth more moves. Windows has no uvloop."""

from contextlib import suppress

from twisted.internet import asyncioreactor


def prefer_uvloop() -> None:
    """To be called before Daphne is imported, which keeps a reactor that is already there."""
    with suppress(ImportError):
        import uvloop

        asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]
