"""Works out when each child was in each group, and gives a held week its session's day.

A session lists everybody who was a member, so a child joined after the last one without them.
"""

from collections import defaultdict
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import migrations
from django.db.models import Exists, OuterRef
from django.utils import timezone


def fill_dates(apps, schema_editor):
    for group in apps.get_model("roster", "Group").objects.select_related("owner"):
        with timezone.override(ZoneInfo(group.owner.time_zone)):
            entries = apps.get_model("records", "Attendance").objects.filter(session__group=group)
            _date_members(group, entries)
            _date_weeks(apps, group)
            _relist_missed_meetings(group, entries)
            _release_make_ups(apps, group, entries)


def _midnight(moment):
    return datetime.combine(timezone.localdate(moment), time.min, timezone.get_current_timezone())


def _date_members(group, entries):
    now, listed = timezone.now(), defaultdict(set)
    for child, start in entries.values_list("child", "session__started_at"):
        listed[child].add(start)
    gone_by = group.missed_meetings.filter(starts_at__lte=now)
    for child, start in gone_by.values_list("children", "starts_at"):
        listed[child].add(start)
    held = set(group.sessions.values_list("started_at", flat=True))
    for membership in group.memberships.all():
        theirs, left_at = listed[membership.child_id], membership.left_at
        has_joined, since = True, None
        for start in sorted(each for each in held | theirs if not left_at or each < left_at):
            if start in theirs and not has_joined:
                has_joined, since = True, _midnight(start)
            elif start not in theirs and has_joined:
                has_joined = False
                if any(each < start for each in theirs):
                    membership.other_stays.create(joined_at=since, left_at=start)
        membership.joined_at = since if has_joined else _midnight(left_at or now)
        membership.save(update_fields=["joined_at"])
        for start in (each for each in theirs if left_at and each >= left_at):
            membership.other_stays.create(joined_at=start, left_at=start + timedelta(minutes=1))


def _date_weeks(apps, group):
    for plan in apps.get_model("plans", "Plan").objects.filter(group=group):
        plan.starts_on = min(plan.weeks.values_list("day", flat=True), default=plan.starts_on)
        put_off = group.missed_meetings.filter(week=None).values_list("starts_at", flat=True)
        for day in sorted(map(timezone.localdate, put_off), reverse=True):
            if day < plan.starts_on <= day + timedelta(weeks=1):
                plan.starts_on = day
        plan.save(update_fields=["starts_on"])
    for session in group.sessions.exclude(week=None).select_related("week"):
        week, start = session.week, timezone.localtime(session.started_at)
        if week.day != start.date():
            week.planned_day, week.planned_time = week.day, week.time
            week.day, week.time = start.date(), start.time().replace(second=0, microsecond=0)
            week.save()


def _relist_missed_meetings(group, entries):
    """A meeting ahead is for today's members. One on a day that the group met was not canceled."""
    members = group.memberships.filter(left_at=None).exclude(consent="declined")
    regular = entries.filter(makes_up_for=None).exclude(status="not-expected")
    for meeting in group.missed_meetings.all():
        if meeting.starts_at > timezone.now():
            meeting.children.set(members.values_list("child", flat=True))
        that_day = regular.filter(session__started_at__date=timezone.localdate(meeting.starts_at))
        if met := list(that_day.values_list("child", flat=True)):
            meeting.children.remove(*met)
            if not meeting.children.exists():
                meeting.kind = "skipped"
                meeting.save(update_fields=["kind"])


def _release_make_ups(apps, group, entries):
    """One whose day was not missed counts on its own day, unless a signed note says otherwise."""
    notes = apps.get_model("records", "Note").objects.exclude(signed_at=None)
    signed = notes.filter(session=OuterRef("session"), child=OuterRef("child"))
    for entry in entries.filter(~Exists(signed)).exclude(makes_up_for=None):
        child, day = entry.child_id, entry.makes_up_for
        absent = entries.filter(child=child, status="absent", session__started_at__date=day)
        canceled = group.missed_meetings.filter(children=child, starts_at__date=day)
        if not (absent.exists() or canceled.filter(kind="canceled").exists()):
            entries.filter(pk=entry.pk).update(makes_up_for=None)


class Migration(migrations.Migration):
    dependencies = [
        ("plans", "0006_school_calendar"),
        ("records", "0017_jots_are_answers"),
        ("roster", "0010_member_dates"),
    ]

    operations = [migrations.RunPython(fill_dates, migrations.RunPython.noop)]
