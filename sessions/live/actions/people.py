"""Breaks, latecomers, and who sits where."""

from django.conf import settings
from django.core.exceptions import ValidationError

from sessions.live import matches, seating
from sessions.live.actions.base import Call, action, found
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.live.latecomers import member_called
from sessions.live.looks import look_for
from sessions.live.models import Seat
from sessions.live.room import LiveRoom
from sessions.records.attendance import record_arrival, record_departure, record_guest
from sessions.roster.labels import group_labels
from sessions.roster.models import LONGEST_NAME, Child
from sessions.roster.services import add_child, join

Away = Seat.Away


@action("break", Role.SEAT)
def take_a_break(call: Call) -> None:
    if call.seat.away not in ("", Away.BREAK):
        raise ActionIgnored("The adult has this seat sitting out.")
    _set_away(call.room, call.seat, Away.BREAK if call.flag("on") else "")


@action("away", Role.CONSOLE)
def set_away(call: Call) -> None:
    seat, away = call.seat, call.one_of("away", ("", *Away.values))
    if seat.child and (away == Away.LEFT) != (seat.away == Away.LEFT):
        record = record_departure if away == Away.LEFT else record_arrival
        record(call.room.session, seat.child)
    _set_away(call.room, seat, away)


def _set_away(room: LiveRoom, seat: Seat, away: str) -> None:
    if seat.away == away:
        return
    seat.away = away
    seat.save(update_fields=["away"])
    matches.follow_seats(room, room.tables[seat.table_id])


@action("pause-seat", Role.CONSOLE)
def pause_seat(call: Call) -> None:
    seat = call.seat
    seat.paused = call.flag("on")
    seat.save(update_fields=["paused"])
    call.room.tables[seat.table_id].raise_version()


@action("add-child", Role.CONSOLE)
def add_latecomer(call: Call) -> None:
    """A member of the group who came late, or by name, a child who may be new to it."""
    room = call.room
    if call.has("child"):
        members = {child.pk: child for child in room.session.group.current_children()}
        child = found(members.get(call.number("child")))
    else:
        child = _child_by_name(call)
    if seat := next((seat for seat in room.seats if seat.child_id == child.pk), None):
        if seat.away != Away.LEFT:
            raise ActionIgnored("They have a seat already.")
        record_arrival(room.session, child)
        _set_away(room, seat, "")
        return
    record_arrival(room.session, child)
    table = seating.table_for(room, child)
    seating.give_seat(room, table, child)
    matches.follow_seats(room, table)


def _child_by_name(call: Call) -> Child:
    room, group, name = call.room, call.room.session.group, call.text("name")
    if not call.flag("different") and (child := member_called(room, name)):
        join(group, child)
        call.reply["message"] = (
            f"{room.labels[child.pk]} was in this group already, and is dealt in."
        )
        return child
    try:
        child = add_child(group, name)
    except ValidationError as fault:
        raise ActionRefused(fault.messages[0]) from fault
    room.labels = group_labels(group)
    return child


@action("play-along", Role.CONSOLE)
def play_along(call: Call) -> None:
    if any(seat.adult_id == call.facilitator.pk for seat in call.room.seats):
        raise ActionIgnored("They have a seat already.")
    table = seating.table_for(call.room, call.facilitator)
    seating.give_seat(call.room, table, call.facilitator)
    matches.follow_seats(call.room, table)


@action("add-guest", Role.CONSOLE)
def add_guest(call: Call) -> None:
    """A parent or an aide, for this session. They are in no group, and get no record."""
    room, name = call.room, " ".join(call.text("name", LONGEST_NAME).split())
    if not name:
        raise ActionRefused("Type what the children call them, such as “Mom” or “Ms. Ortiz”.")
    if any(room.name_of(seat).casefold() == name.casefold() for seat in room.seats):
        raise ActionRefused(f"Somebody here is called “{name}” already. Add a word or an initial.")
    language = call.one_of("language", dict(settings.LANGUAGES)) if call.has("language") else "en"
    wish = found(room.tables.get(call.number("at_table"))) if call.has("at_table") else None
    table = wish or seating.table_for(room, None)
    seat = Seat(guest_name=name, guest_language=language, look=look_for(room, None))
    seating.place(room, table, seat)
    record_guest(room.session, name)
    matches.follow_seats(room, table)


@action("change-table", Role.CONSOLE)
def change_table(call: Call) -> None:
    """In a running game the player sits out at the old table and is dealt in at the new one."""
    room, seat, new = call.room, call.seat, call.table
    old = room.tables[seat.table_id]
    if new is old:
        raise ActionIgnored("They sit there already.")
    old.seats.remove(seat)
    seating.place(room, new, seat)
    for table in (old, new):
        table.raise_version()
        matches.follow_seats(room, table)


@action("add-table", Role.CONSOLE)
def add_table(call: Call) -> None:
    seating.add_table(call.room)


@action("share-out", Role.CONSOLE)
def share_out(call: Call) -> None:
    """Evens out the tables, as when a class that sat at one goes on to a card game."""
    room = call.room
    seating.even_out(room)
    for table in room.tables.values():
        table.raise_version()
        matches.follow_seats(room, table)


@action("remove-table", Role.CONSOLE)
def remove_table(call: Call) -> None:
    room, table = call.room, call.table
    if table.seats or len(room.tables) == 1:
        raise ActionRefused("Move everybody to another table first.")
    if table.play:
        matches.finish(table.play)
    pk, heir = table.row.pk, next(other for other in room.tables.values() if other is not table)
    # Its past questions can still be completed, so they need a table.
    for prompt in (each for each in room.prompts if each.table_id == pk):
        prompt.table = heir.row
        prompt.save(update_fields=["table"])
    room.devices = {slug: each for slug, each in room.devices.items() if each.table_id != pk}
    room.tables.pop(pk).row.delete()
