"""Dates, times and counts as notes and reports write them, in the facilitator's time zone."""

from datetime import date, datetime

from django.utils import timezone


def day(when: date) -> str:
    local = timezone.localtime(when) if isinstance(when, datetime) else when
    return f"{local:%B} {local.day}, {local.year}"


def clock(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{local.hour % 12 or 12}:{local:%M} {'a.m.' if local.hour < 12 else 'p.m.'}"


def day_and_clock(moment: datetime) -> str:
    return f"{day(moment)} at {clock(moment)} {timezone.localtime(moment):%Z}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
