"""Which days the school has off."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from sessions.days import A_DAY
from sessions.plans.models import DaysOff, SchoolYear

WEEKDAYS = 5
A_YEAR = timedelta(weeks=52)
USUAL_FIRST_MONTH = 8
SUMMER = "Between school years"


class SchoolCalendar:
    """With no arguments, it has no day off."""

    def __init__(self, years: Sequence[SchoolYear] = (), days_off: Sequence[DaysOff] = ()) -> None:
        self.years = years
        self.breaks = sorted([*days_off, *_summers(years)], key=lambda each: each.first)
        self.off = {day: each for each in self.breaks for day in each.days()}
        self._weekdays_off = sorted(day for day in self.off if day.weekday() < WEEKDAYS)

    @classmethod
    def load(cls) -> "SchoolCalendar":
        return cls(list(SchoolYear.objects.all()), list(DaysOff.objects.all()))

    def school_days(self, first: date, last: date) -> int:
        off = bisect_right(self._weekdays_off, last) - bisect_left(self._weekdays_off, first)
        return weekdays(first, last) - max(0, off)

    def year_began(self, day: date) -> date:
        """Return the first day of the year that is running or just over, or else August 1."""
        known = [year.first for year in self.years if year.first <= day < year.first + A_YEAR]
        usual = date(day.year - (day.month < USUAL_FIRST_MONTH), USUAL_FIRST_MONTH, 1)
        return known[-1] if known else usual


def weekdays(first: date, last: date) -> int:
    return max(0, _weekdays_before(last + A_DAY) - _weekdays_before(first))


def _weekdays_before(day: date) -> int:
    weeks, days = divmod(day.toordinal() - 1, 7)  # Day 1 was a Monday.
    return weeks * WEEKDAYS + min(days, WEEKDAYS)


def _summers(years: Sequence[SchoolYear]) -> Iterator[DaysOff]:
    """Yield the days around each year. A neighbor that is not entered is taken to be like it."""
    for year in years:
        near = [other for other in years if abs(other.first - year.first) < A_YEAR * 1.5]
        following = next((other.first for other in near if other.first > year.first), None)
        gaps = [(year.last, following or year.first + A_YEAR)]
        if near[0] == year:
            gaps.append((year.last - A_YEAR, year.first))
        for last, first in gaps:
            if first - last > A_DAY:
                yield DaysOff(name=SUMMER, first=last + A_DAY, last=first - A_DAY)
