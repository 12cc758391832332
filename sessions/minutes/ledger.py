"""Minutes owed against minutes delivered, for a whole caseload in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from sessions.days import between
from sessions.minutes.periods import calendar_for, due
from sessions.plans.school_calendar import SchoolCalendar, weekdays
from sessions.records.missed import Miss, make_ups_for, misses
from sessions.records.models import Attendance, Session
from sessions.roster.minutes_owed import MinutesOwed
from sessions.roster.models import Membership


class Entry(NamedTuple):
    held_on: date
    counts_on: date
    minutes: int
    is_unconfirmed: bool


@dataclass(frozen=True)
class Given:
    """A child's minutes between two days. `held` is what the service log has for those days."""

    held: int
    # Of those, the make-ups for a day outside the two.
    for_other_days: int
    # The make-ups for these days that were held outside them.
    on_other_days: int
    is_unconfirmed: bool

    @property
    def counted(self) -> int:
        return self.held - self.for_other_days + self.on_other_days

    @property
    def is_shifted(self) -> bool:
        return bool(self.for_other_days or self.on_other_days)


@dataclass(frozen=True)
class Account:
    owed: MinutesOwed
    first: date
    last: date
    due: int
    given: Given
    days_off: int

    @property
    def delivered(self) -> int:
        return self.given.counted

    @property
    def remaining(self) -> int:
        return max(0, self.due - self.delivered)

    @property
    def is_over(self) -> bool:
        return self.last < timezone.localdate()


class Ledger:
    """The minutes delivered and missed in these groups' finished sessions, whoever led them.

    A make-up counts on the day that it is for.
    """

    def __init__(
        self, groups: Collection[int], first: date, last: date, only: Collection[int] | None = None
    ) -> None:
        """`only` narrows it to some children."""
        self.calendar = SchoolCalendar.load()
        self._entries: dict[int, list[Entry]] = defaultdict(list)
        self._misses: dict[int, list[Miss]] = defaultdict(list)
        zone = timezone.get_current_timezone()
        if only is not None:
            theirs = Membership.objects.filter(child__in=only).values_list("group", flat=True)
            groups = set(groups).intersection(theirs)
        finished = Session.objects.filter(group__in=groups, ended_at__isnull=False)
        sessions = finished.filter(between("started_at", first, last))
        rows = sessions.annotate(unsure=Q(attendance_confirmed_at=None)).values_list(
            "pk", "started_at", "unsure"
        )
        held = {pk: (start.astimezone(zone).date(), unsure) for pk, start, unsure in rows}
        # For some children it is quicker to go by child, and skip what is not held.
        whose = Q(session__in=sessions) if only is None else Q(child__in=only)
        came = Attendance.objects.came().filter(whose)
        for child, session, minutes, missed in came.values_list(
            "child", "session", "minutes", "makes_up_for"
        ):
            if session in held:
                day, unsure = held[session]
                self._entries[child].append(Entry(day, missed or day, minutes, unsure))
        make_ups = make_ups_for(groups, first, last).filter(session__ended_at__isnull=False)
        for child, start, missed, minutes, confirmed_at in make_ups.values_list(
            *("child", "session__started_at", "makes_up_for", "minutes"),
            "session__attendance_confirmed_at",
        ):
            if not first <= (day := start.astimezone(zone).date()) <= last:
                self._entries[child].append(Entry(day, missed, minutes, confirmed_at is None))
        for miss in misses(groups, first, last):
            self._misses[miss.child_id].append(miss)

    def given(self, child_id: int, first: date, last: date) -> Given:
        held = for_other_days = on_other_days = 0
        is_unconfirmed = False
        for held_on, counts_on, minutes, unsure in self._entries[child_id]:
            was_held, counts = first <= held_on <= last, first <= counts_on <= last
            if was_held or counts:
                held += minutes * was_held
                for_other_days += minutes * (not counts)
                on_other_days += minutes * (not was_held)
                is_unconfirmed |= unsure
        return Given(held, for_other_days, on_other_days, is_unconfirmed)

    def account(self, owed: MinutesOwed, first: date, last: date) -> Account:
        """Return what is due and delivered on those of these days on which it is owed."""
        first, last = max(first, owed.start), min(last, owed.end)
        given = self.given(owed.child_id, first, last)
        off = weekdays(first, last) - calendar_for(owed, self.calendar).school_days(first, last)
        return Account(owed, first, last, due(owed, first, last, self.calendar), given, off)

    def misses(self, child_id: int, first: date, last: date) -> list[Miss]:
        return [miss for miss in self._misses[child_id] if first <= miss.day <= last]

    def to_make_up(self, child_id: int, first: date, last: date) -> list[Miss]:
        return [miss for miss in self.misses(child_id, first, last) if not miss.made_up_on]
