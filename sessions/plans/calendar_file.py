"""A plan as an iCalendar file. Colleagues may read the calendar, so it holds nothing typed.

The file has no METHOD. With one it would be a scheduling message, which needs an organizer's
address (RFC 5546, 3.2.1), and events on one person's calendar must have none (RFC 5545, 3.8.4.3).
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from django.utils import timezone
from icalendar import Calendar, Event

from sessions.plans.models import RemovedWeek

EPOCH = datetime(2020, 1, 1, tzinfo=UTC)


def calendar_of(weeks: Iterable[Any], removed: Iterable[RemovedWeek]) -> bytes:
    """Return an event for each week from `weeks_of`, and a canceled one for each removed week."""
    calendar = Calendar(version="2.0", prodid="-//Circledeck//Plan//EN")
    for week in weeks:
        missed = getattr(week, "missed", None)
        title = f"Group, week {week.number} of {week.plan_length}"
        off = missed.get_kind_display() if missed else ""
        event = _event(week.calendar_id, week.starts_at, week.plan.minutes, title, off)
        calendar.add_component(event)
    for gone in removed:
        event = _event(gone.calendar_id, gone.starts_at, gone.minutes, "Group", off="Canceled")
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _event(uid: UUID, start: datetime, minutes: int, title: str, off: str) -> Event:
    """`off` is the word for a meeting that does not take place, or empty.

    Times are in UTC, because calendars disagree on the names of zones. An event keeps its id
    and gets a higher sequence, so that a newer file replaces an older one.
    """
    now, start = timezone.now(), start.astimezone(UTC)
    event = Event()
    event.add("uid", str(uid))
    event.add("dtstamp", now)
    event.add("sequence", int((now - EPOCH).total_seconds()))
    event.add("class", "PRIVATE")
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(minutes=minutes))
    event.add("summary", f"{off}: {title}" if off else title)
    event.add("status", "CANCELLED" if off else "CONFIRMED")
    return event
