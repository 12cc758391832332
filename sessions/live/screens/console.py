"""The facilitator's console."""

from collections.abc import Container
from itertools import islice

from sessions.live.actions.base import MAX_SHARED_WORDS
from sessions.live.actors import Identity
from sessions.live.addresses import join_address
from sessions.live.codes import badge
from sessions.live.listening import asked_with, listened_to, next_after
from sessions.live.models import Prompt, Seat, Step
from sessions.live.screens.board import PlayerTag
from sessions.live.screens.console_rows import goal_rows, on_record, response_row, seat_rows
from sessions.live.screens.table import ShownTable
from sessions.live.screens.templates import cached_html, html
from sessions.records.drawings import as_svg
from sessions.staff.models import Facilitator

RECENT_RESPONSES = 5
STEPS = tuple(Step.choices)
WITH_A_BOARD = ("play", "question", "approval", "round", "over", "paused")


def console_regions(
    shown_tables: list[ShownTable],
    identity: Identity,
    facilitator: Facilitator,
    online: Container[int],
    writing: Container[int] = (),
) -> dict[str, str]:
    room, pk = shown_tables[0].room, identity.room_id
    focus = next(
        (s for s in shown_tables if s.table.row.number == identity.table_number), shown_tables[0]
    )
    several = len(shown_tables) > 1
    rows = seat_rows(shown_tables, online)
    return {
        "steps": cached_html("live/console/steps.jinja", steps=STEPS, step=room.row.step),
        "tools": cached_html(
            "live/console/tools.jinja",
            table=focus.table.row.pk,
            paused=any(shown.phase == "paused" for shown in shown_tables),
            can_undo=bool(focus.table.row.undo_steps or focus.table.row.picked),
        ),
        "alerts": _alerts(shown_tables),
        "join": cached_html(
            "live/console/join.jinja",
            room=pk,
            code=room.row.code,
            address=join_address(identity.origin, room.row.address),
            first_step=room.row.step == Step.JOIN,
            table=focus.table.row.pk,
        ),
        "tables": html("live/console/tables.jinja", tables=shown_tables, focus=focus),
        "stage": console_stage(focus),
        "children": cached_html(
            "live/console/children.jinja",
            room=pk,
            tables=tuple(
                (shown.table.row.number if several else 0, each)
                for shown, each in zip(shown_tables, rows, strict=True)
            ),
        ),
        **_panel(focus),
        "history": _so_far(focus, facilitator),
    }


def console_stage(shown: ShownTable) -> str:
    return shown.stage(shown.phase, shown.board("console") if shown.phase in WITH_A_BOARD else "")


def _alerts(shown_tables: list[ShownTable]) -> str:
    """Children on a break, tablets that wait, and concerns that are open."""
    room = shown_tables[0].room
    devices = room.devices.values()
    waiting = tuple((device.pk, *badge(device.badge)) for device in devices if device.is_waiting)
    seats: tuple[tuple[PlayerTag, bool], ...] = ()
    if waiting:
        taken = {device.seat_id for device in devices}
        seats = tuple(
            (s.tag_of(seat), seat.pk in taken) for s in shown_tables for seat in s.table.seats
        )
    return cached_html(
        "live/console/alerts.jinja",
        room=room.row.pk,
        on_a_break=tuple(
            shown.tag_of(seat)
            for shown in shown_tables
            for seat in shown.table.seats
            if seat.away == Seat.Away.BREAK
        ),
        waiting=waiting,
        seats=seats,
        tables=tuple((shown.table.row.pk, shown.table.row.number) for shown in shown_tables),
        concerns=tuple(pk for pk, concern in room.concerns.items() if concern.closed_at is None),
    )


def _panel(shown: ShownTable) -> dict[str, str]:
    """What is going on at the table, the jot, and what to do next."""
    room, table = shown.room, shown.table
    is_asking = shown.phase in ("question", "approval")
    prompt = listened_to(room, table.queue[0]) if is_asking else None
    following = next_after(room, prompt) if prompt else None
    on_turn = shown.players[shown.turn] if shown.turn is not None else None
    last = prompt if shown.phase == "question" else _last_shown(shown)
    return {
        "now": _question(shown, prompt)
        if prompt
        else cached_html(
            "live/console/now.jinja",
            phase=shown.phase,
            on_turn=on_turn if shown.phase == "play" else None,
            winners=shown.winners,
            together=shown.won_together,
            agreements=room.session.group.agreements,
        ),
        "jot": cached_html(
            "live/console/jot.jinja",
            response=last.response.pk if last and last.seat.child_id else None,
            name=room.name_of(last.seat) if last else "",
            wording=last.response.wording if last else "",
            jot=last.response.jot if last else "",
            allowed=last is not None and last.seat.words_may_be_recorded,
            is_current=last is prompt,
            longest=MAX_SHARED_WORDS,
        ),
        "next": cached_html(
            "live/console/next.jinja",
            room=room.row.pk,
            table=table.row.pk,
            phase=shown.phase,
            step=room.row.step,
            dealt=table.play is not None,
            response=prompt.response.pk if prompt else None,
            settled=prompt is not None and prompt.response.is_settled,
            unread=prompt is not None and prompt.response.unread,
            to_confirm=prompt is not None and prompt.response.awaits_the_adult,
            to_everyone=prompt is not None and len(asked_with(room, prompt)) > 1,
            following=following.response.pk if following else None,
            goals=goal_rows(room, prompt.seat) if prompt else (),
        ),
    }


def _last_shown(shown: ShownTable) -> Prompt | None:
    here = (p for p in reversed(shown.room.prompts) if p.table_id == shown.table.row.pk)
    last = next((prompt for prompt in here if on_record(prompt.response)), None)
    if last is None:
        return None
    chosen = listened_to(shown.room, last)
    return chosen if on_record(chosen.response) else last


def _question(shown: ShownTable, prompt: Prompt) -> str:
    response, together = prompt.response, asked_with(shown.room, prompt)
    return cached_html(
        "live/console/question.jinja",
        response=response.pk,
        question=response.face("en"),
        as_seen=response.face(prompt.seat.language),
        asked=shown.tag_of(prompt.seat),
        approval=shown.phase == "approval",
        follow_up=prompt.extras["follow_up"],
        outcome=response.outcome if response.is_settled else "",
        answer=response.answer,
        drawing=as_svg(response.drawing) if response.drawing else "",
        in_english=response.answer_in_english,
        unread=response.unread,
        is_away=prompt.done,
        everyone=tuple(
            (each.response.pk, shown.room.name_of(each.seat), each.response.is_settled)
            for each in together
            if each is prompt or not each.done
        ),
    )


def _so_far(shown: ShownTable, facilitator: Facilitator) -> str:
    room, zone = shown.room, facilitator.time_zone
    newest_first = reversed(room.responses.values())
    past = (each for each in newest_first if on_record(each) and not each.unread)
    unread = (each for each in room.responses.values() if each.unread)
    return cached_html(
        "live/console/so_far.jinja",
        room=room.row.pk,
        unread=tuple(response_row(room, each, zone) for each in unread),
        recent=tuple(response_row(room, each, zone) for each in islice(past, RECENT_RESPONSES)),
    )
