"""Ending a session that nobody wrapped up."""

from datetime import datetime

from django.utils import timezone

from sessions.live.models import Room
from sessions.records.length import Length, measure


def length_until_now(room: Room) -> Length:
    return measure([*_moments(room), timezone.now()], room.session.planned)


def _moments(room: Room) -> list[datetime]:
    return [room.session.started_at, *room.actions.order_by("pk").values_list("at", flat=True)]
