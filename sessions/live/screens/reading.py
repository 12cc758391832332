"""Which tablets speak without being asked to."""

from sessions.live.models import Seat
from sessions.live.room import LiveRoom


def reads_aloud(room: LiveRoom, seat: Seat | None) -> bool:
    """Return whether this is a child's seat, with read-aloud on for them or for their group."""
    child = seat.child if seat else None
    return child is not None and (child.read_aloud or room.session.group.read_aloud)
