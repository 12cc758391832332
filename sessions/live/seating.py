"""Who sits at which table."""

import math

from games.contract import MAX_PLAYERS
from sessions.live.models import MAX_TABLES, Seat, Table
from sessions.live.refusals import Refused
from sessions.live.room import LiveRoom, LiveTable
from sessions.live.screens.board import LOOKS
from sessions.roster.models import Child
from sessions.staff.models import Facilitator

# With more at a table, a child waits long for a turn.
COMFORTABLE_TABLE = 5


def tables_for(players: int) -> int:
    if players <= MAX_PLAYERS:
        return 1
    return min(MAX_TABLES, math.ceil(players / COMFORTABLE_TABLE))


def add_table(room: LiveRoom) -> LiveTable:
    taken = {table.row.number for table in room.tables.values()}
    if len(taken) >= MAX_TABLES:
        raise Refused(f"A session has at most {MAX_TABLES} tables.")
    number = min(set(range(1, MAX_TABLES + 1)) - taken)
    table = LiveTable(Table.objects.create(room=room.row, number=number))
    room.tables[table.row.pk] = table
    return table


def roomiest_table(room: LiveRoom) -> LiveTable:
    return min(room.tables.values(), key=lambda table: len(table.seats))


def table_of_their_match(room: LiveRoom, person: Child | Facilitator) -> LiveTable | None:
    who = (person.pk, None) if isinstance(person, Child) else (None, person.pk)
    for table in room.tables.values():
        if table.play and any(player.person == who for player in table.play.players):
            return table
    return None


def seat_person(table: LiveTable, person: Child | Facilitator) -> Seat:
    seat = Seat(child=person) if isinstance(person, Child) else Seat(adult=person)
    place(table, seat)
    return seat


def place(table: LiveTable, seat: Seat) -> None:
    if len(table.seats) >= MAX_PLAYERS:
        raise Refused(f"{table.row} is full: it seats {MAX_PLAYERS}. Add a table first.")
    seat.table = table.row
    seat.look = min(set(range(LOOKS)) - {other.look for other in table.seats})
    seat.save()
    table.seats.append(seat)
    table.seats.sort(key=lambda each: each.pk)
