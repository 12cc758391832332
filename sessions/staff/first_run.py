"""The one-time link that makes the first account."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from sessions.staff.models import Facilitator, School


def is_first_run() -> bool:
    return not Facilitator.objects.exists()


def first_run_path() -> str | None:
    return reverse("staff:first-run", args=[_token()]) if is_first_run() else None


def token_is_valid(token: str) -> bool:
    return is_our_token(token) and is_first_run()


def is_our_token(token: str) -> bool:
    """Whether or not it is spent. Makes no query."""
    return constant_time_compare(token, _token())


def claim(token: str) -> bool:
    """Call in the transaction that makes the account: of two at once, only one succeeds."""
    School.objects.select_for_update().get_or_create(pk=1)
    return token_is_valid(token)


def dead_link(request: HttpRequest) -> HttpResponse:
    """For this link or an invitation, when it is wrong or spent."""
    return render(request, "staff/dead_link.html", {"first_run": is_first_run()}, status=404)


def _token() -> str:
    """Derived from the secret key, so every process agrees on it without storing it."""
    return salted_hmac(__name__, "link", algorithm="sha256").hexdigest()[:32]
