"""A make-up lasts only as long as the absence or the cancellation that it is for."""

from datetime import date

from django.utils import timezone

from sessions.paperwork.corrections.addenda import amending
from sessions.plans.holding import missed_on
from sessions.records.missed import misses
from sessions.records.models import Attendance
from sessions.roster.models import Group
from sessions.roster.stays import was_there
from sessions.staff.models import Facilitator


def release_make_ups(group: Group, by: Facilitator) -> list[date]:
    """Count each make-up that has nothing left to make up on its own day. Return those days."""
    released = []
    while entry := _next_without_a_miss(group):
        session = entry.session
        held_on = timezone.localdate(session.started_at)
        with amending(session, by, entry.child):
            entry.makes_up_for = None
            entry.save(update_fields=["makes_up_for"])
        if entry.was_expected:
            was_there(group, entry.child, session.started_at)
            entry.child.missed_meetings.remove(*missed_on(group, held_on))
            released.append(held_on)
    return sorted(set(released))


def _next_without_a_miss(group: Group) -> Attendance | None:
    """Return an entry for a day that was not missed, or that an earlier one made up."""
    linked = Attendance.objects.filter(session__group=group, makes_up_for__isnull=False)
    entries = list(linked.select_related("session").order_by("session__started_at", "pk"))
    days = [entry.makes_up_for for entry in entries if entry.makes_up_for]
    if not days:
        return None
    missed = {(each.day, each.child_id) for each in misses([group.pk], min(days), max(days))}
    made_up = set()
    for entry in entries:
        miss = (entry.makes_up_for, entry.child_id)
        if miss not in missed or (entry.came and miss in made_up):
            return entry
        if entry.came:
            made_up.add(miss)
    return None
