"""Sessions in the autumn of 2025, for figures that are worked by hand."""

from datetime import UTC, date, datetime

from sessions.plans.models import MissedMeeting
from sessions.roster.minutes_owed import MinutesOwed
from tests.factories import SessionFactory, mark_absent
from tests.paperwork.pages import dom


def meet(group, month, day, absent=(), hour=15, **details):
    start = datetime(2025, month, day, hour, tzinfo=UTC)
    session = SessionFactory(
        group=group, started_at=start, attendance_confirmed_at=start, **details
    )
    for name in absent:
        mark_absent(session, name)
    return session


def cancel(group, month, day, reason, kind="canceled"):
    meeting = MissedMeeting.objects.create(
        group=group,
        kind=kind,
        reason=reason,
        starts_at=datetime(2025, month, day, 15, tzinfo=UTC),
        minutes=30,
        led_by=group.owner,
        led_by_name=str(group.owner),
    )
    meeting.children.set(group.current_children())


def owe(group, child, minutes, per, start=date(2025, 9, 1), end=date(2026, 5, 29)):
    terms = {"minutes": minutes, "per": per, "start": start, "end": end}
    return MinutesOwed.objects.create(group=group, child=child, **terms)


def make_up(client, group, day, children, held="2025-10-21", minutes=30):
    form = {"day": held, "start": "09:00", "minutes": minutes, "activity": "Cards"}
    form["children"] = [child.pk for child in children]
    return client.post(f"/groups/{group.pk}/make-up/{day}/", form)


def text_of(element):
    return " ".join(element.text_content().split())


def table(response):
    return [[text_of(cell) for cell in row] for row in dom(response).xpath("//tbody/tr")]
