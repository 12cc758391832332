"""What is due between two days.

A week runs from Monday to Sunday. Part of a week or month is due its share by weekdays.
"""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from fractions import Fraction
from functools import lru_cache

from sessions.roster.minutes_owed import MinutesOwed

Period = tuple[date, date]
A_DAY = timedelta(days=1)
WEEKDAYS = 5


def period_of(per: str, day: date) -> Period:
    if per == MinutesOwed.Per.WEEK:
        monday = day - day.weekday() * A_DAY
        return monday, monday + 6 * A_DAY
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def periods(per: str, first: date, last: date) -> Iterator[Period]:
    """Yield the weeks or months between two days. The first and the last may be partial."""
    while first <= last:
        end = min(period_of(per, first)[1], last)
        yield first, end
        first = end + A_DAY


def weekdays(first: date, last: date) -> int:
    return max(0, _weekdays_before(last + A_DAY) - _weekdays_before(first))


def due(owed: MinutesOwed, first: date, last: date) -> int:
    share = _share(owed.per, first, last)
    return (2 * owed.minutes * share.numerator + share.denominator) // (2 * share.denominator)


@lru_cache(maxsize=4096)
def _share(per: str, first: date, last: date) -> Fraction:
    if per == MinutesOwed.Per.WEEK:
        return Fraction(weekdays(first, last), WEEKDAYS)
    parts = periods(per, first, last)
    shares = (Fraction(weekdays(*part), weekdays(*period_of(per, part[0]))) for part in parts)
    return sum(shares, Fraction())


def _weekdays_before(day: date) -> int:
    weeks, days = divmod(day.toordinal() - 1, 7)  # Day 1 was a Monday.
    return weeks * WEEKDAYS + min(days, WEEKDAYS)
