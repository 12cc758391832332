"""Who has which picture in a room. No two are alike, and a child keeps the one that they pick."""

from sessions.live.models import Device, Seat, Step
from sessions.live.room import LiveRoom
from sessions.roster.avatars import AVATARS, LOOKS, give_look, keep_looks
from sessions.roster.models import Child


def look_for(room: LiveRoom, child: Child | None) -> int:
    """For a new seat. An adult takes from the end of the list, which no child is given at first."""
    own, seated = keep_looks(room.session.group_id), {seat.look for seat in room.seats}
    if child and own[child.pk] not in seated:
        return own[child.pk]
    return max(LOOKS, key=lambda look: (look not in seated, look not in own.values(), look))


def new_badge(room: LiveRoom) -> int:
    """A picture that nobody here has, so that a child who joins with it can keep it."""
    badges = {device.badge for device in room.devices.values() if not device.seat_id}
    members = keep_looks(room.session.group_id)
    taken = badges | {seat.look for seat in room.seats} | set(members.values())
    return min(set(range(len(taken) + 1)) - taken)


def keep_badge(room: LiveRoom, seat: Seat, device: Device) -> None:
    """Give the tablet's picture to a child who has not been shown one of their own."""
    child = seat.child
    if child is None or child.avatar or device.claim or device.badge not in LOOKS:
        return
    # After joining, the board and the check-in have shown the seat's.
    if room.row.step == Step.JOIN and not child.attendance.exclude(session=room.session).exists():
        take_look(room, seat, device.badge)


def take_look(room: LiveRoom, seat: Seat, look: int) -> bool:
    """False if it is somebody else's, even if they are not here today."""
    own = keep_looks(room.session.group_id)
    members = (each for pk, each in own.items() if pk != seat.child_id)
    if look in {*members, *(other.look for other in room.seats if other is not seat)}:
        return False
    seat.look = look
    seat.save(update_fields=["look"])
    if seat.child:
        give_look(seat.child, look)
        seat.child.avatar = AVATARS[look][0]
        seat.child.save(update_fields=["avatar"])
    return True
