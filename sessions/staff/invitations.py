"""One-time links with which a colleague makes their own account."""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from sessions.staff.accounts import digest
from sessions.staff.clock import latest_believable
from sessions.staff.models import Facilitator, Invitation

DAYS_VALID = 7


def invite(name: str, *, by: Facilitator) -> str:
    """The token for the link, which cannot be read again."""
    Invitation.objects.exclude(pk__in=waiting()).delete()
    token = secrets.token_urlsafe(16)
    Invitation.objects.create(
        name=name,
        invited_by=by,
        token_digest=digest(token),
        expires_at=timezone.now() + timedelta(days=DAYS_VALID),
    )
    return token


def waiting() -> QuerySet[Invitation]:
    """Those that have not expired, and were not made in the future."""
    latest = latest_believable() + timedelta(days=DAYS_VALID)
    valid = Invitation.objects.filter(expires_at__gt=timezone.now(), expires_at__lte=latest)
    return valid.order_by("expires_at")


def find(token: str) -> Invitation | None:
    return waiting().filter(token_digest=digest(token)).first()


def claim(token: str) -> bool:
    """Call in the transaction that makes the account: of two at once, only one succeeds."""
    deleted, _ = waiting().filter(token_digest=digest(token)).delete()
    return deleted > 0
