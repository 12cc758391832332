"""The region beside a tablet's stage: what the adult has asked of it, and a sign for the adult."""

import json

from sessions.live import unsent
from sessions.live.actors import Actor
from sessions.live.models import Seat
from sessions.live.room import LiveRoom
from sessions.live.screens.templates import cached_html


def aside(room: LiveRoom, actor: Actor) -> str:
    return cached_html(
        "live/tablet/aside.jinja",
        seat=actor.seat.pk if actor.seat else "",
        asked_for=json.dumps(unsent.asked_for(actor.seat) if actor.seat else {}),
        calls_the_adult=actor.is_handed_over and _needs_the_adult(room),
    )


def _needs_the_adult(room: LiveRoom) -> bool:
    """Return whether anybody at any table is on a break or has unread words."""
    return any(seat.away == Seat.Away.BREAK for seat in room.seats) or any(
        response.unread for response in room.responses.values()
    )
