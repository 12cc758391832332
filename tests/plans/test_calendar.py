from datetime import date

import pytest
from icalendar import Calendar

from sessions.plans.services import miss_week, move_week
from tests.factories import SessionFactory
from tests.plans.planning import planned
from tests.safeforms.pages import confirm


@pytest.fixture
def download(client_of, owner, group):
    return lambda by=owner: client_of(by).get(f"/groups/{group.pk}/plan/calendar.ics")


def events(answer):
    return Calendar.from_ical(answer.content).events


def statuses(answer):
    return {str(event["uid"]): event["status"] for event in events(answer)}


def test_meetings_keep_their_clock_time_across_daylight_saving(download, owner, group):
    owner.time_zone = "America/New_York"
    owner.save()
    planned(group, date(2027, 3, 9))  # Clocks go forward on the 14th.

    lines = download().content.split(b"\r\n")

    assert [line for line in lines if line.startswith((b"DTSTART", b"DTEND"))][:4] == [
        *(b"DTSTART:20270309T153000Z", b"DTEND:20270309T160000Z"),
        *(b"DTSTART:20270316T143000Z", b"DTEND:20270316T150000Z"),
    ]
    assert b"SUMMARY:Group\\, week 1 of 6" in lines
    assert max(map(len, lines)) <= 75


def test_a_newer_file_has_the_same_events_and_says_which_is_off(download, owner, group):
    weeks = planned(group)
    before = events(download())
    move_week(weeks[5], date(2098, 1, 1), weeks[5].time)
    miss_week(weeks[0], owner, kind="canceled", reason="A crisis at recess")

    after = download()

    assert [event["uid"] for event in events(after)] == [event["uid"] for event in before]
    assert [event["status"] for event in events(after)][:2] == ["CANCELLED", "CONFIRMED"]
    assert "crisis" not in after.text


def test_events_are_private_and_hold_nothing_that_was_typed(download, group):
    group.name = "Grief group"
    group.save()
    assert planned(group)[0].objective

    answer = download()

    assert "grief" not in (answer.text + str(answer.headers)).lower()
    assert {event["class"] for event in events(answer)} == {"PRIVATE"}
    properties = {name.lower() for event in events(answer) for name in event}
    times = {"dtstamp", "dtstart", "dtend"}
    assert properties == times | {"uid", "sequence", "class", "summary", "status"}


def test_the_file_is_no_scheduling_message_and_so_needs_no_organizer(download, group):
    planned(group)

    assert "METHOD" not in Calendar.from_ical(download().content)


def test_a_removed_week_goes_out_as_canceled_if_a_calendar_may_have_it(
    download, client_of, owner, group
):
    never_sent, sent, *kept = planned(group)
    confirm(client_of(owner), f"/weeks/{never_sent.pk}/remove/", on=f"/weeks/{never_sent.pk}/")
    before = events(download())[0]
    for _ in range(2):
        confirm(client_of(owner), f"/weeks/{sent.pk}/remove/", on=f"/weeks/{sent.pk}/")

    after = download()

    assert statuses(after) == {str(week.calendar_id): "CONFIRMED" for week in kept} | {
        str(sent.calendar_id): "CANCELLED"
    }
    assert (events(after)[-1].start, events(after)[-1].end) == (before.start, before.end)


def test_a_removed_plan_is_canceled_but_for_the_weeks_that_were_held(
    download, client_of, owner, group
):
    held, *others = planned(group)
    SessionFactory(group=group, week=held)
    download()
    canceled = {str(week.calendar_id): "CANCELLED" for week in others}

    plan = f"/groups/{group.pk}/plan/"
    page = confirm(client_of(owner), f"{plan}remove/", on=plan, follow=True)

    assert "calendar.ics" in page.text
    assert statuses(download()) == canceled
    replacement = {str(week.calendar_id): "CONFIRMED" for week in planned(group)}
    assert statuses(download()) == canceled | replacement


def test_with_nothing_to_put_in_it_there_is_no_file(download, group):
    assert download().url == f"/groups/{group.pk}/plan/new/"
