"""Puts the adult's question to one child, each child or the room, ahead of what is queued."""

from collections.abc import Iterable, Sequence

from sessions.live import listening, polls, prompts
from sessions.live.models import Prompt, Seat
from sessions.live.room import LiveRoom, LiveTable
from sessions.records.models import Response


def ask_each(
    room: LiveRoom,
    seats: Sequence[Seat],
    copy: prompts.Copy,
    *,
    approved: bool = False,
    beside: Prompt | None = None,
) -> None:
    """Give each seat a response of its own. `beside` is a child's who has the question already."""
    asked = [beside.response] if beside else []
    for table in room.tables.values():
        here = [seat for seat in seats if seat.table_id == table.row.pk]
        if beside and beside.table_id == table.row.pk:
            table.raise_version()
            # From here on it is the adult's question, which no undo takes back.
            beside.turn, beside.version = "", table.row.version
            beside.save(update_fields=["turn", "version"])
            position = beside.position
        elif here:
            position = _clear_the_front(table)
        for seat in here:
            asked.append(response := prompts.new_response(room, seat, copy))
            prompts.ask(room, table, seat, response, copy, position=position, approved=approved)
    if len(asked) > 1:
        for response in asked:
            response.asked_with = asked[0].pk
        Response.objects.bulk_update(asked, ["asked_with"])
    if asked[0].is_a_poll:
        polls.set_poll(room, asked[0].pk)


def ask_the_room(
    room: LiveRoom, tables: Iterable[LiveTable], copy: prompts.Copy, *, approved: bool = False
) -> Response:
    """Show one response, which is no child's, at each of these tables that has anybody."""
    response = prompts.new_response(room, None, copy)
    for table in tables:
        if table.seats:
            position = _clear_the_front(table)
            prompts.ask(room, table, None, response, copy, position=position, approved=approved)
    return response


def _clear_the_front(table: LiveTable) -> int:
    """Take down what the table is being shown, and return a position ahead of its queue."""
    table.show(None)
    listening.forget_who_spoke(table)
    return table.queue[0].position - 1 if table.queue else 0
