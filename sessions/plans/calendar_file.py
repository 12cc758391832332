"""A plan as an iCalendar file."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from django.utils import timezone
from icalendar import Calendar, Event

from sessions.plans.models import Plan
from sessions.plans.schedule import weeks_of, when

EPOCH = datetime(2020, 1, 1, tzinfo=UTC)


def calendar_of(plan: Plan, names_a_child: Callable[[str], bool]) -> bytes:
    """An event for each week, in UTC: calendars disagree on repeats and on the names of zones.

    A week keeps its id and gets a higher sequence, so that a newer file replaces an older one.
    """
    now = timezone.now()
    title = "Group" if names_a_child(plan.group.name) else plan.group.name
    calendar = Calendar(version="2.0", prodid="-//Circledeck//Plan//EN", method="PUBLISH")
    for week in weeks_of([plan.group_id]):
        start = when(week).astimezone(UTC)
        label = f"{title}, week {week.number} of {week.plan_length}"
        missed = getattr(week, "missed", None)
        event = Event()
        event.add("uid", str(week.calendar_id))
        event.add("dtstamp", now)
        event.add("sequence", int((now - EPOCH).total_seconds()))
        event.add("dtstart", start)
        event.add("dtend", start + timedelta(minutes=plan.minutes))
        event.add("summary", f"{missed.get_kind_display()}: {label}" if missed else label)
        event.add("status", "CANCELLED" if missed else "CONFIRMED")
        if week.objective and not names_a_child(week.objective):
            event.add("description", week.objective)
        calendar.add_component(event)
    return bytes(calendar.to_ical())
