"""Who sits at which table."""

import math
from collections.abc import Iterable

from games.contract import MAX_PLAYERS
from sessions.live.errors import ActionRefused
from sessions.live.models import MAX_TABLES, Seat, Table
from sessions.live.room import LiveRoom, LiveTable, Play
from sessions.live.screens.board import LOOKS
from sessions.roster.models import Child
from sessions.staff.models import Facilitator

Person = Child | Facilitator

# With more at a table, a child waits long for a turn.
COMFORTABLE_TABLE = 5


def tables_for(players: int) -> int:
    if players <= MAX_PLAYERS:
        return 1
    return min(MAX_TABLES, math.ceil(players / COMFORTABLE_TABLE))


def add_table(room: LiveRoom) -> LiveTable:
    taken = {table.row.number for table in room.tables.values()}
    if len(taken) >= MAX_TABLES:
        raise ActionRefused(f"A session has at most {MAX_TABLES} tables.")
    number = min(set(range(1, MAX_TABLES + 1)) - taken)
    # Whoever moves to it during a pause must not see more than the others.
    pausing = any(table.row.paused == Table.PausedFrom.CONSOLE for table in room.tables.values())
    paused = Table.PausedFrom.CONSOLE if pausing else ""
    added = LiveTable(Table.objects.create(room=room.row, number=number, paused=paused))
    in_order = sorted([*room.tables.values(), added], key=lambda table: table.row.number)
    room.tables = {table.row.pk: table for table in in_order}
    return added


def their_match(plays: Iterable[Play], person: Person) -> Play | None:
    """Somebody who changed tables has cards in several: the one that they played in last."""
    who = (person.pk, None) if isinstance(person, Child) else (None, person.pk)
    theirs = {
        (player.number not in play.game.sitting_out(play.state), player.pk): play
        for play in plays
        for player in play.players
        if player.person == who
    }
    return theirs[max(theirs)] if theirs else None


def table_for(room: LiveRoom, person: Person) -> LiveTable:
    """Back to their cards if they have any, or else to the smallest table that has a place."""
    tables = [table for table in room.tables.values() if len(table.seats) < MAX_PLAYERS]
    running = [table.play for table in tables if table.play and not table.play.match.finished]
    if play := their_match(running, person):
        return next(table for table in tables if table.play is play)
    if tables := [table for table in tables if _can_deal_one_more(table)]:
        return min(tables, key=lambda table: len(table.seats))
    raise ActionRefused(
        f"A game has {MAX_PLAYERS} places, and all are taken. Add a table, or deal a new game."
    )


def _can_deal_one_more(table: LiveTable) -> bool:
    if table.play is None or table.play.match.finished:
        return True
    not_dealt_in = [seat for seat in table.seats if table.play.number_of(seat) is None]
    return len(table.play.players) + len(not_dealt_in) < MAX_PLAYERS


def seat_person(table: LiveTable, person: Person) -> Seat:
    seat = Seat(child=person) if isinstance(person, Child) else Seat(adult=person)
    place(table, seat)
    return seat


def place(table: LiveTable, seat: Seat) -> None:
    if len(table.seats) >= MAX_PLAYERS:
        raise ActionRefused(f"{table.row} is full: it seats {MAX_PLAYERS}. Add a table first.")
    seat.table = table.row
    seat.look = min(set(range(LOOKS)) - {other.look for other in table.seats})
    seat.save()
    table.seats.append(seat)
    table.seats.sort(key=lambda each: each.pk)
