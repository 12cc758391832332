"""The session's arc: its steps, pauses, settings and end."""

from games.contract import MIN_PLAYERS
from sessions.live import matches, prompts
from sessions.live.actions.base import Call, action
from sessions.live.actors import Role
from sessions.live.closing import end_now
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.live.models import Seat, Step, Table
from sessions.live.room import LiveRoom, LiveTable

SETTINGS = ("self_paced", "always_wait", "approve_first", "hide_counts", "offer_names")


@action("step", Role.CONSOLE, Role.TABLE)
def go_to_step(call: Call) -> None:
    """A table screen can lead the session too, where it is the only table."""
    room, step = call.room, call.one_of("step", Step.values)
    if not call.from_console and (len(room.tables) > 1 or call.table.row.paused):
        raise ActionIgnored("The console leads this session.")
    if step == room.row.step:
        raise ActionIgnored("The session is there already.")
    room.row.step = step
    if room.row.offer_names:
        room.row.offer_names = None  # Joining is over.
    room.row.save(update_fields=["step", "offer_names"])
    for table in room.tables.values():
        table.show(None)
        present = [seat for seat in table.seats if seat.away != Seat.Away.LEFT]
        if step == Step.PLAY and table.play is None and len(present) >= MIN_PLAYERS:
            matches.deal(room, table)
        prompts.bring_up(room, table)


@action("pause", Role.CONSOLE, Role.TABLE)
def pause(call: Call) -> None:
    """The console pauses all tables, or `only` one. A table screen sets and lifts its own pause."""
    wanted = call.flag("on")
    if call.from_console:
        for table in [call.table] if call.flag("only") else call.room.tables.values():
            _set_pause(call.room, table, Table.PausedFrom.CONSOLE if wanted else "")
    elif call.table.row.paused != Table.PausedFrom.CONSOLE:
        _set_pause(call.room, call.table, Table.PausedFrom.TABLE if wanted else "")
    else:
        raise ActionIgnored("The console has paused this table.")


def _set_pause(room: LiveRoom, table: LiveTable, paused: str) -> None:
    if table.row.paused != paused:
        table.row.paused = paused
        table.raise_version()
        prompts.bring_up(room, table)


@action("setting", Role.CONSOLE)
def change_setting(call: Call) -> None:
    room, name = call.room, call.one_of("name", SETTINGS)
    setattr(room.row, name, call.flag("on"))
    room.row.save(update_fields=[name])
    for table in room.tables.values():
        prompts.bring_up(room, table)
        prompts.go_past_if_answered(room, table)


@action("end", Role.CONSOLE)
def end(call: Call) -> None:
    room = call.room
    if any(response.unread for response in room.responses.values()):
        raise ActionRefused(
            "Something was typed or drawn that you have not seen. Please read it first."
        )
    end_now(room)
