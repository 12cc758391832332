"""Gives a plan's open weeks their dates: one a day, and none on a day that is taken or off.

Weeks keep their order. One that loses its date takes the next one's, and the last gets a new one.
"""

from collections.abc import Callable, Collection, Container, Iterable, Iterator
from datetime import date, time
from functools import cached_property

from sessions.days import A_DAY, A_WEEK
from sessions.plans.models import DaysOff, Plan, Week
from sessions.plans.schedule import open_weeks, weeks_of
from sessions.plans.school_calendar import SchoolCalendar

Slots = dict[date, time]


class Dates:
    """A plan's dates as they are now. Make a new one for each change, under the group's lock."""

    def __init__(self, plan: Plan, calendar: SchoolCalendar | None = None) -> None:
        self.plan, self._calendar = plan, calendar
        self.open = list(open_weeks([plan.group_id]))
        self.weeks = list(weeks_of([plan.group_id]))
        self.held = {week.day for week in self.weeks if week.session_pk}
        missed = plan.group.missed_meetings.all()
        self.missed = {each.day for each in missed}
        self.put_off = {each.day for each in missed if not each.week_id} - self.held

    @cached_property
    def off(self) -> dict[date, DaysOff]:
        return {} if self.plan.on_days_off else (self._calendar or SchoolCalendar.load()).off

    def is_free(self, day: date) -> bool:
        """Return whether no meeting was held or missed that day, and it is no day off."""
        return not (day in self.held or day in self.missed or day in self.off)

    def free_days(self, first: date) -> Iterator[date]:
        """Yield this day and every seventh after it, where they are free."""
        while True:
            if self.is_free(first):
                yield first
            first += A_WEEK

    def days_after_the_last(self, *others: date) -> Iterator[date]:
        last = max([*(week.day for week in self.weeks), *others])
        return self.free_days(in_same_week(last, self.plan.weekday) + A_WEEK)

    def step_over(self, days: Container[date]) -> bool:
        """Put off the weeks that fall on these days, and return whether any did."""
        kept = {week.day: week.time for week in self.open if week.day not in days}
        return len(kept) < len(self.open) and self._hand_out(self.open, kept)

    def make_way_for(self, held: Week, vacated: Slots) -> None:
        """Put off a week whose day another is held on. It may get the date that that one had."""
        others = [week for week in self.open if week != held]
        kept = {week.day: week.time for week in others if week.day != held.day}
        if len(kept) < len(others):
            free = {day: at for day, at in vacated.items() if self.is_free(day)}
            self._hand_out(others, free | kept)

    def take_back(self, slots: Slots) -> bool:
        """Move weeks back onto these dates, unless a later one is held. Return whether any did."""
        since = max([self.plan.starts_on, *self.held])
        free = {day: at for day, at in slots.items() if day >= since and self.is_free(day)}
        own = {week.day: week.time for week in self.open}
        return bool(free) and self._hand_out(self.open, free | own)

    def gaps(self, days: Iterable[date]) -> Slots:
        """Return the usual meetings on these days, in calendar weeks that have no other."""
        busy = {in_same_week(day, 0) for day in (*(week.day for week in self.weeks), *self.missed)}
        return {
            day: self.plan.time
            for day in days
            if day.weekday() == self.plan.weekday and in_same_week(day, 0) not in busy
        }

    def shift(
        self,
        weeks: Collection[Week],
        move: Callable[[date, time], tuple[date, time]],
        *,
        since: date,
        gaps: Slots,
    ) -> None:
        """Move open weeks together. `gaps` are the days that they pass over, maybe free now."""
        others = {week.day for week in self.open if week not in weeks}
        wanted = [move(*slot) for slot in (gaps | {w.day: w.time for w in weeks}).items()]
        slots = {d: at for d, at in wanted if d >= since and self.is_free(d) and d not in others}
        self.weeks = [week for week in self.weeks if week not in weeks]
        self._hand_out(weeks, slots, since, *(move(week.day, week.time)[0] for week in weeks))

    def _hand_out(self, weeks: Collection[Week], slots: Slots, *others: date) -> bool:
        given = iter(sorted(slots.items()))
        new = ((day, self.plan.time) for day in self.days_after_the_last(*others))
        moved = []
        for week in weeks:
            if (slot := next(given, None) or next(new)) != (week.day, week.time):
                week.day, week.time = slot
                moved.append(week)
        Week.objects.bulk_update(moved, ["day", "time"])
        return bool(moved)


def in_same_week(day: date, weekday: int) -> date:
    return day + (weekday - day.weekday()) * A_DAY
