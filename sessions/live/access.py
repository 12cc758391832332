from datetime import timedelta

from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone

from sessions.live.models import Room
from sessions.records.access import sessions_of
from sessions.staff.models import Facilitator

# Long enough for a talk with the cards down, short of a session that was left open.
STILL_PLAYING = timedelta(hours=1)


def get_room(facilitator: Facilitator, pk: int) -> Room:
    rooms = Room.objects.filter(session__in=sessions_of(facilitator))
    return get_object_or_404(rooms.select_related("session__group"), pk=pk)


def is_running_a_session(facilitator_id: int) -> bool:
    theirs = Q(session__group__owner=facilitator_id) | Q(
        session__group__co_facilitators=facilitator_id
    )
    recent = Room.objects.filter(touched_at__gte=timezone.now() - STILL_PLAYING)
    return recent.exclude(code="").filter(theirs).exists()
