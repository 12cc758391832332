"""What the console says of each child, goal and answer."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sessions.live.models import Prompt, Seat
from sessions.live.room import LiveRoom, LiveTable
from sessions.live.screens.table import ShownTable
from sessions.records.models import CheckIn, GoalTry, Response

# A child stands out once the keenest has answered this often, and they a third of that or less.
QUIET_FROM = 2


class GoalRow(NamedTuple):
    pk: int
    text: str
    on_their_own: int
    tries: int


class SeatRow(NamedTuple):
    pk: int
    name: str
    look: int
    is_child: bool
    check_in: str
    check_out: str
    answers: int
    passes: int
    quiet: bool
    doing: str
    wants_help: bool
    is_writing: bool
    reaction: str
    tablet: str
    goals: tuple[GoalRow, ...]


class ResponseRow(NamedTuple):
    pk: int
    time: str
    name: str
    wording: str
    outcome: str
    answer: str
    jot: str
    drew: bool
    unread: bool


def seat_rows(
    shown_tables: list[ShownTable], online: Container[int], writers: Container[int]
) -> list[tuple[SeatRow, ...]]:
    """For each table, a row for each seat."""
    room = shown_tables[0].room
    counts = Counter((each.child_id, each.counts_as) for each in room.responses.values())
    keenest = max(
        (counts[seat.child_id, "answered"] for seat in room.seats if seat.child_id), default=0
    )
    tablets = {
        device.seat_id: "connected" if device.pk in online else "asleep or offline"
        for device in room.devices.values()
    }

    def row(seat: Seat, doing: str, reaction: str) -> SeatRow:
        child_id, answers = seat.child_id or 0, counts[seat.child_id, "answered"]
        return SeatRow(
            pk=seat.pk,
            name=room.name_of(seat),
            look=seat.look,
            is_child=bool(child_id),
            check_in=str(room.check_ins.get((child_id, CheckIn.Moment.IN), "")),
            check_out=str(room.check_ins.get((child_id, CheckIn.Moment.OUT), "")),
            answers=answers,
            passes=counts[seat.child_id, "passed"],
            quiet=keenest >= QUIET_FROM and answers * 3 <= keenest,
            doing=seat.get_away_display() if seat.away else "paused" if seat.paused else doing,
            wants_help=seat.away == Seat.Away.BREAK,
            is_writing=seat.pk in writers,
            reaction=reaction,
            tablet=tablets.get(seat.pk, ""),
            goals=goal_rows(room, seat),
        )

    def rows(shown: ShownTable) -> tuple[SeatRow, ...]:
        prompt = last_asked(room, shown.table)
        reactions = prompt.reactions if prompt else {}
        return tuple(
            row(seat, _doing(shown, seat), reactions.get(str(seat.pk), ""))
            for seat in shown.table.seats
        )

    return list(map(rows, shown_tables))


def last_asked(room: LiveRoom, table: LiveTable) -> Prompt | None:
    """The speaker's, or else the latest speaker's. Its listeners' taps stand until the next."""
    if room.phase(table) == "question":
        return table.speaker
    here = [p for p in room.prompts if p.table_id == table.row.pk and on_record(p.response)]
    if here and (asked_with := here[-1].response.asked_with):
        together = (prompt for prompt in here if prompt.response.asked_with == asked_with)
        return next((each for each in together if each.response_id == table.row.speaker), None)
    return here[-1] if here else None


def _doing(shown: ShownTable, seat: Seat) -> str:
    if shown.phase == "question":
        asked = any(p.seat is seat and not p.response.is_settled for p in shown.table.asking)
        has_the_floor = shown.table.speaker is not None and shown.table.speaker.seat is seat
        return "" if not asked else "answering" if has_the_floor else "asked"
    if shown.phase in ("check-in", "check-out"):
        given = shown.room.check_ins.get((seat.child_id or 0, shown.phase.removeprefix("check-")))
        return "" if given is None else "done" if given.is_finished else "picked a face"
    return "playing" if shown.phase == "play" and shown.table.seat_of(shown.turn) is seat else ""


def goal_rows(room: LiveRoom, seat: Seat) -> tuple[GoalRow, ...]:
    rows = []
    for goal in room.goals:
        if goal.child_id == seat.child_id:
            results = [each.result for each in room.goal_tries if each.goal_id == goal.pk]
            on_their_own = results.count(GoalTry.Result.ON_THEIR_OWN)
            rows.append(GoalRow(goal.pk, goal.text, on_their_own, len(results)))
    return tuple(rows)


def on_record(response: Response) -> bool:
    return response.shown_at is not None and response.status != Response.Status.WITHDRAWN


def _adults_name(room: LiveRoom, response: Response) -> str:
    if response.is_for_the_room:
        return "The room"
    seat = next((prompt.seat for prompt in room.prompts if prompt.response is response), None)
    return (seat and seat.guest_name) or "The adult"


def response_row(room: LiveRoom, response: Response, time_zone: str) -> ResponseRow:
    at = response.asked_at.astimezone(ZoneInfo(time_zone))
    return ResponseRow(
        pk=response.pk,
        time=f"{at.hour % 12 or 12}:{at.minute:02}",
        name=room.labels.get(response.child_id or 0) or _adults_name(room, response),
        wording=response.wording,
        outcome=response.outcome,
        answer=response.answer,
        jot=response.jot,
        drew=bool(response.drawing),
        unread=response.unread,
    )
