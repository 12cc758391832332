"""A stored time lies in the future only if the computer's clock has been set back since."""

from datetime import datetime, timedelta

from django.utils import timezone

# Covers a clock that corrects itself, and servers whose clocks differ.
SMALL_CORRECTION = timedelta(minutes=10)


def latest_believable() -> datetime:
    """Return the latest time that a past event may carry. The age of a later one is unknown."""
    return timezone.now() + SMALL_CORRECTION
