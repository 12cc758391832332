"""Who sits at which table."""

import math
from collections.abc import Iterable
from typing import Any

from django.db.models import Count

from games.contract import MAX_PLAYERS, MIN_PLAYERS, Game
from sessions.live.errors import ActionRefused
from sessions.live.looks import look_for
from sessions.live.models import MAX_TABLES, Room, Seat, Table
from sessions.live.room import LiveRoom, LiveTable, Play
from sessions.roster.models import Child
from sessions.staff.models import Facilitator

Person = Child | Facilitator

# With more at a table, a child waits long for a turn.
COMFORTABLE_TABLE = 5


def tables_for(players: int, game: Game[Any, Any] | None = None) -> int:
    if players <= (game.max_players if game else MAX_PLAYERS):
        return 1
    return min(MAX_TABLES, math.ceil(players / COMFORTABLE_TABLE))


def seat_everybody(room: LiveRoom, people: list[Person], carried: list[Play], tables: int) -> None:
    """For a new room. Unfinished games keep their table's number, and children their table."""
    earlier = Room.objects.filter(session__group=room.session.group).exclude(pk=room.row.pk)
    last = earlier.annotate(size=Count("tables")).filter(size=tables).order_by("pk").last()
    _lay_tables(room, carried, tables, last)
    by_number = {table.row.number: table for table in room.tables.values()}
    sat_at = dict(Seat.objects.filter(table__room=last).values_list("child", "table__number"))

    def table_before(person: Person) -> LiveTable | None:
        return by_number.get(sat_at.get(person.pk, 0)) if isinstance(person, Child) else None

    # Those with cards or a table go first, so that the others can even out the tables.
    for person in sorted(people, key=lambda p: (not their_match(carried, p), not table_before(p))):
        give_seat(room, table_for(room, person, table_before(person)), person)
    even_out(room, enough=MIN_PLAYERS)


def _lay_tables(room: LiveRoom, carried: list[Play], tables: int, last: Room | None) -> None:
    played_at = Table.objects.filter(match__in=[play.match for play in carried]).order_by("pk")
    number_of_match = dict(played_at.values_list("match", "number"))
    for play in carried:
        table = add_table(room, [number_of_match.get(play.match.pk, 1)])
        table.row.match, table.play = play.match, play
    numbers = sorted(last.tables.values_list("number", flat=True)) if last else []
    for _table in range(tables - len(carried)):
        add_table(room, numbers)


def add_table(room: LiveRoom, preferred_numbers: Iterable[int] = ()) -> LiveTable:
    taken = {table.row.number for table in room.tables.values()}
    if len(taken) >= MAX_TABLES:
        raise ActionRefused(f"A session has at most {MAX_TABLES} tables.")
    number = next(n for n in (*preferred_numbers, *range(1, MAX_TABLES + 1)) if n not in taken)
    # Whoever moves to it during a pause must not see more than the others.
    pausing = any(table.row.paused == Table.PausedFrom.CONSOLE for table in room.tables.values())
    paused = Table.PausedFrom.CONSOLE if pausing else ""
    added = LiveTable(Table.objects.create(room=room.row, number=number, paused=paused))
    in_order = sorted([*room.tables.values(), added], key=lambda table: table.row.number)
    room.tables = {table.row.pk: table for table in in_order}
    return added


def their_match(plays: Iterable[Play], person: Person) -> Play | None:
    """Somebody who changed tables has cards in several: the one that they played in last."""
    who = (person.pk, None, None) if isinstance(person, Child) else (None, person.pk, None)
    theirs = {
        (player.number not in play.game.sitting_out(play.state), player.pk): play
        for play in plays
        for player in play.players
        if player.person == who
    }
    return theirs[max(theirs)] if theirs else None


def table_for(room: LiveRoom, person: Person | None, wish: LiveTable | None = None) -> LiveTable:
    """Back to their cards if they have any, else to `wish` or the smallest table with a place."""
    tables = [t for t in room.tables.values() if len(t.seats) < room.game_at(t).max_players]
    running = [table.play for table in tables if table.play and not table.play.match.finished]
    if person and (play := their_match(running, person)):
        return next(table for table in tables if table.play is play)
    if tables := [table for table in tables if _can_deal_one_more(table)]:
        return min(tables, key=lambda table: (table is not wish, len(table.seats)))
    places = max(room.game_at(table).max_players for table in room.tables.values())
    raise ActionRefused(
        f"A game has {places} places, and all are taken. Add a table, or deal a new game."
    )


def _can_deal_one_more(table: LiveTable) -> bool:
    if table.play is None or table.play.match.finished:
        return True
    not_dealt_in = [seat for seat in table.seats if table.play.number_of(seat) is None]
    return len(table.play.players) + len(not_dealt_in) < table.play.game.max_players


def even_out(room: LiveRoom, enough: float = math.inf) -> None:
    """Moves players from the fullest table to the emptiest, until that has `enough` or as many."""
    while True:
        by_size = sorted(room.tables.values(), key=lambda table: len(table.seats))
        emptiest, fullest = by_size[0], by_size[-1]
        if len(emptiest.seats) >= min(enough, len(fullest.seats) - 1) or not _can_deal_one_more(
            emptiest
        ):
            return
        play = fullest.play
        # Those with no cards here move first.
        seat = min(
            reversed(fullest.seats), key=lambda s: bool(play and play.number_of(s) is not None)
        )
        fullest.seats.remove(seat)
        place(room, emptiest, seat)


def give_seat(room: LiveRoom, table: LiveTable, person: Person) -> None:
    seat = Seat(child=person) if isinstance(person, Child) else Seat(adult=person)
    seat.look = look_for(room, seat.child)
    place(room, table, seat)


def place(room: LiveRoom, table: LiveTable, seat: Seat) -> None:
    if len(table.seats) >= (places := room.game_at(table).max_players):
        raise ActionRefused(f"{table.row} is full: it seats {places}. Add a table first.")
    seat.table = table.row
    seat.save()
    table.seats.append(seat)
    table.seats.sort(key=lambda each: each.pk)
