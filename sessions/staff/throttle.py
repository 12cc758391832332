"""Counts failures in the database, so that a limit holds across processes and restarts."""

import ipaddress
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from sessions.staff.clock import latest_believable
from sessions.staff.models import Failure

LONGEST_WINDOW = timedelta(days=1)


def blocked(bucket: str, limit: int, seconds: int) -> bool:
    """Whether this bucket has had `limit` failures in the last `seconds` (a day at most)."""
    now = timezone.now()
    failures = Failure.objects.filter(bucket=_digest(bucket))
    if failures.filter(at__gt=now - timedelta(seconds=seconds)).count() < limit:
        return False
    # Failures in the future count from now, or the wait would last until the clock caught up.
    if (ahead := failures.filter(at__gt=latest_believable())).exists():
        ahead.update(at=now)
    return True


def record_failure(bucket: str) -> Failure:
    Failure.objects.filter(at__lt=timezone.now() - LONGEST_WINDOW).delete()
    return Failure.objects.create(bucket=_digest(bucket))


def client_address(request: HttpRequest) -> str:
    """Behind a proxy, `config.proxy` has already put the browser's own address here."""
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        six = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    # One IPv6 device can pick any address in its /64.
    return str(six.ipv4_mapped or ipaddress.IPv6Network((int(six), 64), strict=False))


def _digest(bucket: str) -> str:
    """Keyed, because people type passwords into the username field."""
    return salted_hmac(__name__, bucket, algorithm="sha256").hexdigest()
