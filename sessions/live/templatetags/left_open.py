from collections.abc import Iterable

from django import template

from sessions.live.closing import is_left_open
from sessions.live.models import Room
from sessions.records.models import Session

register = template.Library()


@register.simple_tag
def left_open(sessions: Iterable[Session] | Session | None) -> list[Session]:
    """Those of them that look forgotten."""
    among = [sessions] if isinstance(sessions, Session) else list(sessions or [])
    rooms = Room.objects.filter(session__in=among).select_related("session__group")
    return [room.session for room in rooms.order_by("pk") if is_left_open(room)]
