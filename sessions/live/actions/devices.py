"""Letting tablets in and out."""

from itertools import count

from django.utils.translation import gettext as _

from sessions.live.actions.base import Call, action, found
from sessions.live.actors import Role
from sessions.live.addresses import own_addresses
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.live.links import remove_devices
from sessions.live.models import Device
from sessions.live.room import LiveRoom

MAX_WAITING = 80


@action("knock", Role.VISITOR)
def knock(call: Call) -> None:
    """The join code is only an invitation: the tablet waits until it is let in."""
    if sum(device.is_waiting for device in call.room.devices.values()) >= MAX_WAITING:
        raise ActionRefused(_("Too many tablets are waiting. Ask your grown-up for help."))
    call.reply["token"] = _new_device(call.room).token


@action("let-in", Role.CONSOLE)
def let_in(call: Call) -> None:
    """Giving it a seat that has a tablet moves the seat, and the old link dies."""
    device = _device(call)
    if not device.is_waiting:
        raise ActionIgnored("That tablet is in already.")
    if call.has("seat"):
        old = (each for each in call.room.devices.values() if each.seat_id == call.seat.pk)
        remove_devices(call.room, old)
        device.seat = call.seat
    else:
        device.table = call.table.row
    device.save()


@action("remove-device", Role.CONSOLE)
def remove_device(call: Call) -> None:
    remove_devices(call.room, [_device(call)])


@action("table-screen", Role.CONSOLE)
def open_table_screen(call: Call) -> None:
    """A table screen on the facilitator's own computer. Opening it again gives the same link."""
    room, table, handed_over = call.room, call.table.row, call.flag("hand_over")
    kind = Device.Own.HANDED_OVER if handed_over else Device.Own.WINDOW
    same = (each for each in room.devices.values() if (each.table_id, each.own) == (table.pk, kind))
    call.reply["token"] = (next(same, None) or _new_device(room, table=table, own=kind)).token


@action("address", Role.CONSOLE)
def choose_address(call: Call) -> None:
    call.room.row.address = call.one_of("address", [each.ip for each in own_addresses()])
    call.room.row.save(update_fields=["address"])


def _device(call: Call) -> Device:
    pk = call.number("device")
    return found(next((each for each in call.room.devices.values() if each.pk == pk), None))


def _new_device(room: LiveRoom, **values: object) -> Device:
    taken = {device.badge for device in room.devices.values()}
    badge = next(number for number in count() if number not in taken)
    device = Device.objects.create(room=room.row, badge=badge, **values)
    room.devices[device.token] = device
    return device
