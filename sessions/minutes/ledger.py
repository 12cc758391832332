"""Minutes owed against minutes delivered, for a whole caseload in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from django.db.models import Q
from django.utils import timezone

from sessions.minutes.periods import due
from sessions.records.days import between
from sessions.records.missed import Miss, make_ups_for, misses
from sessions.records.models import Attendance, Session
from sessions.roster.minutes_owed import MinutesOwed
from sessions.roster.models import Membership


@dataclass(frozen=True)
class Account:
    owed: MinutesOwed
    first: date
    last: date
    due: int
    delivered: int
    is_unconfirmed: bool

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
        self._minutes: dict[int, list[tuple[date, int, bool]]] = defaultdict(list)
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
        regular = Attendance.objects.came().filter(whose, makes_up_for=None)
        for child, session, minutes in regular.values_list("child", "session", "minutes"):
            if session in held:
                day, unsure = held[session]
                self._minutes[child].append((day, minutes, unsure))
        make_ups = make_ups_for(groups, first, last)
        for child, missed, minutes, confirmed_at in make_ups.values_list(
            "child", "makes_up_for", "minutes", "session__attendance_confirmed_at"
        ):
            assert missed is not None
            self._minutes[child].append((missed, minutes, confirmed_at is None))
        for miss in misses(groups, first, last):
            self._misses[miss.child_id].append(miss)

    def delivered(self, child_id: int, first: date, last: date) -> tuple[int, bool]:
        """Return the minutes, and whether any are from a session with unconfirmed attendance."""
        total, is_unconfirmed = 0, False
        for day, minutes, unsure in self._minutes[child_id]:
            if first <= day <= last:
                total += minutes
                is_unconfirmed |= unsure
        return total, is_unconfirmed

    def account(self, owed: MinutesOwed, first: date, last: date) -> Account:
        """Return what is due and delivered on those of these days on which it is owed."""
        first, last = max(first, owed.start), min(last, owed.end)
        delivered = self.delivered(owed.child_id, first, last)
        return Account(owed, first, last, due(owed, first, last), *delivered)

    def misses(self, child_id: int, first: date, last: date) -> list[Miss]:
        return [miss for miss in self._misses[child_id] if first <= miss.day <= last]

    def to_make_up(self, child_id: int, first: date, last: date) -> list[Miss]:
        return [miss for miss in self.misses(child_id, first, last) if not miss.made_up_on]
