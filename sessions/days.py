"""A day is a day in the facilitator's time zone."""

from datetime import date, datetime, time, timedelta

from django.db.models import Q
from django.utils import timezone

A_DAY = timedelta(days=1)
A_WEEK = timedelta(weeks=1)


def between(field: str, first: date, last: date) -> Q:
    """Unlike `__date__range`, this uses the field's index."""
    return Q(**{f"{field}__gte": midnight(first), f"{field}__lt": midnight(last + A_DAY)})


def midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())
