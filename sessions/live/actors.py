"""Who is asking, or watching."""

from dataclasses import dataclass
from enum import StrEnum

from sessions.live.models import DeadLink, Device, Seat
from sessions.live.room import LiveRoom, LiveTable
from sessions.staff.models import Facilitator


class Role(StrEnum):
    CONSOLE = "console"
    SEAT = "seat"
    TABLE = "table"
    WAITING = "waiting"
    VISITOR = "visitor"
    DEAD_LINK = "dead-link"


@dataclass(frozen=True)
class Identity:
    """What a request proved: a tablet's link, a sign-in, or with neither, the join code."""

    room_id: int
    slug: str = ""
    device_id: int | None = None
    facilitator_id: int | None = None
    sign_in: str = ""
    table_number: int | None = None
    """The table that a console is looking at."""
    origin: str = ""
    """How the console reached the server, from which the join address is made."""


@dataclass(frozen=True)
class Actor:
    role: Role
    facilitator: Facilitator | None = None
    device: Device | None = None
    seat: Seat | None = None
    table: LiveTable | None = None
    dead_link: DeadLink | None = None

    def __str__(self) -> str:
        who = self.facilitator or self.seat or self.device
        return f"{self.role} {who.pk}" if who else self.role

    @property
    def language(self) -> str:
        if self.seat:
            return self.seat.language
        seats = self.table.seats if self.table else []
        spoken = {seat.child.language for seat in seats if seat.child}
        return spoken.pop() if len(spoken) == 1 else "en"

    @property
    def is_handed_over(self) -> bool:
        return self.device is not None and self.device.own == Device.Own.HANDED_OVER

    def may_go_on(self, room: LiveRoom) -> bool:
        """After a question, a round or a game. A computer that is handed over has no console."""
        if self.seat:
            return room.row.self_paced and not self.seat.paused and not self.seat.away
        if self.role is Role.TABLE and not self.is_handed_over:
            return room.row.self_paced or not room.row.always_wait
        return True


def actor_for(room: LiveRoom, identity: Identity) -> Actor | None:
    """Asked anew for every action and every push, so lost access takes effect at once."""
    if identity.facilitator_id is not None:
        facilitator = room.staff.get(identity.facilitator_id)
        return Actor(Role.CONSOLE, facilitator) if facilitator else None
    if not identity.slug:
        return Actor(Role.VISITOR)
    device = room.devices.get(identity.slug)
    return device_actor(room, device) if device else None


def device_actor(room: LiveRoom, device: Device) -> Actor:
    if device.table_id is not None:
        return Actor(Role.TABLE, device=device, table=room.tables[device.table_id])
    if seat := room.seat(device.seat_id):
        return Actor(Role.SEAT, device=device, seat=seat, table=room.tables[seat.table_id])
    return Actor(Role.WAITING, device=device)


def late_sender(room: LiveRoom, identity: Identity) -> Actor | None:
    """Apart from `actor_for`, so that no screen is ever rendered for a dead link."""
    link = DeadLink.objects.recent().filter(slug=identity.slug).first()
    seat = room.seat(link.seat_id) if link else None
    return Actor(Role.DEAD_LINK, seat=seat, dead_link=link) if seat else None
