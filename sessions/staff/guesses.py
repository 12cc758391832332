"""Limits on guessing a password or a recovery code.

A whole school shares one address, and anybody can type a colleague's username. So a browser that
has signed in to an account has an allowance of its own, which nobody else can use up.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse

from sessions.staff import accounts, throttle
from sessions.staff.models import Failure

WINDOW_MINUTES = 10
TRIES = 8
TRIES_FOR_AN_ACCOUNT = 40
TRIES_FOR_AN_ADDRESS = 200

KNOWN_BROWSER_COOKIE = "known_browser"
KNOWN_FOR = timedelta(days=365)


@contextmanager
def limited(request: HttpRequest, secret: str, username: str) -> Iterator[None]:
    """Wraps one check of a secret. An exception from the block is a wrong guess."""
    limits = {f"{secret} {name}": limit for name, limit in _limits(request, username).items()}
    _refuse_beyond(limits, counted=0)
    # Counted before the slow check and taken back after it, so parallel guesses count too.
    guesses = Failure.objects.filter(pk__in=[throttle.record_failure(name).pk for name in limits])
    _refuse_beyond(limits, counted=1)
    yield
    guesses.delete()


def remember_browser(request: HttpRequest, response: HttpResponse) -> None:
    response.set_signed_cookie(
        KNOWN_BROWSER_COOKIE,
        secrets.token_hex(8),
        salt=accounts.fold(request.user.get_username()),
        max_age=KNOWN_FOR,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def _limits(request: HttpRequest, username: str) -> dict[str, int]:
    name = accounts.fold(username)
    browser = request.get_signed_cookie(KNOWN_BROWSER_COOKIE, None, name, max_age=KNOWN_FOR)
    # Guesses count against a password, so a new one lifts the lock-out.
    account = f"{name} {sorted(each.password for each in accounts.named(username))}"
    if browser:
        return {f"browser {browser} {account}": TRIES}
    address = throttle.client_address(request)
    return {
        f"pair {address} {account}": TRIES,
        f"account {account}": TRIES_FOR_AN_ACCOUNT,
        f"address {address}": TRIES_FOR_AN_ADDRESS,
    }


def _refuse_beyond(limits: dict[str, int], counted: int) -> None:
    seconds = WINDOW_MINUTES * 60
    if any(throttle.blocked(name, limit + counted, seconds) for name, limit in limits.items()):
        raise ValidationError(
            f"Too many tries. Wait {WINDOW_MINUTES} minutes, then try again.", code="throttled"
        )
