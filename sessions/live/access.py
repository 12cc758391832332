from datetime import timedelta

from django.shortcuts import get_object_or_404

from sessions.live.models import Room
from sessions.records.access import sessions_of
from sessions.staff.models import Facilitator

# Long enough for a talk with the cards down, short of a session that was left open.
STILL_PLAYING = timedelta(hours=1)


def get_room(facilitator: Facilitator, pk: int) -> Room:
    rooms = Room.objects.filter(session__in=sessions_of(facilitator))
    return get_object_or_404(rooms.select_related("session__group"), pk=pk)
