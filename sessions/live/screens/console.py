"""The facilitator's console."""

from collections.abc import Container
from itertools import islice

from sessions.live.actions.base import MAX_SHARED_WORDS
from sessions.live.actors import Actor, Identity, Role
from sessions.live.addresses import join_address
from sessions.live.listening import asked_with, listened_to, next_after
from sessions.live.models import Prompt, Step, Table
from sessions.live.polls import TAPPED, choices_of, polled, totals
from sessions.live.screens.console_needs import alerts, needs_at, tiles
from sessions.live.screens.console_rows import (
    goal_rows,
    last_asked,
    on_record,
    response_row,
    seat_rows,
)
from sessions.live.screens.joining import knocks, knocks_region
from sessions.live.screens.ratings import RATING_STEPS, rating_panel, steps_of
from sessions.live.screens.sharing import count_rows, exhibit
from sessions.live.screens.table import ShownTable
from sessions.live.screens.templates import cached_html
from sessions.records.drawings import as_svg
from sessions.staff.models import Facilitator

RECENT_RESPONSES = 5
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
    writers = {
        each.seat_id for each in room.devices.values() if each.seat_id and each.pk in writing
    }
    rows, waiting = seat_rows(shown_tables, online, writers), knocks(room, online)
    needy = [(shown, needs_at(shown, online)) for shown in shown_tables]
    has_undo = bool(focus.table.row.undo_steps or focus.table.row.picked)
    return {
        "steps": cached_html("live/console/steps.jinja", steps=steps_of(room), step=room.row.step),
        "tools": cached_html(
            "live/console/tools.jinja",
            table=focus.table.row.pk,
            paused=all(s.table.row.paused == Table.PausedFrom.CONSOLE for s in shown_tables),
            can_undo=has_undo and room.has_game_in_view(focus.table),
        ),
        "alerts": alerts(needy, focus, knocking=sum(knock.is_here for knock in waiting)),
        "knocks": knocks_region(room, waiting),
        "join": cached_html(
            "live/console/join.jinja",
            room=pk,
            code=room.row.code,
            address=join_address(identity.origin, room.row.address),
            group=room.session.group_id,
            first_step=room.row.step == Step.JOIN,
            offers_names=room.offers_names,
            approve_first=room.row.approve_first,
            several=several,
            table=focus.table.row.pk,
        ),
        "tables": tiles(needy, focus),
        "stage": console_stage(focus),
        "children": cached_html(
            "live/console/children.jinja",
            room=pk,
            tables=tuple(
                (shown.table.row.number if several else 0, each)
                for shown, each in zip(shown_tables, rows, strict=True)
            ),
        ),
        **_panel(focus, writers),
        "sharing": _sharing(focus),
        "history": _so_far(focus, facilitator),
    }


def console_stage(shown: ShownTable) -> str:
    if shown.phase == "showing":
        return shown.stage(shown.phase, exhibit(shown.room, shown.table, Actor(Role.CONSOLE)))
    return shown.stage(shown.phase, shown.board("console") if shown.phase in WITH_A_BOARD else "")


def _sharing(shown: ShownTable) -> str:
    """The totals of the last poll, and a drawing that its child has been asked about."""
    room, showing = shown.room, shown.room.showing(shown.table)
    responses = polled(room) if room.row.step == Step.PLAY else []
    face = responses[0].face("en") if responses else None
    offer = showing if showing and not showing.is_up else None
    return cached_html(
        "live/console/sharing.jinja",
        poll=responses[0].pk if responses else None,
        question=face,
        rows=count_rows(face, totals(responses)) if face else (),
        asked=len(responses),
        done=sum(response.is_settled for response in responses),
        offer=offer,
        artist=room.labels.get(room.responses[offer.response].child_id or 0) if offer else "",
    )


def _panel(shown: ShownTable, writers: Container[int]) -> dict[str, str]:
    """What is going on at the table, the jot, and what to do next."""
    room, table = shown.room, shown.table
    is_asking = shown.phase in ("question", "approval")
    prompt = listened_to(room, table.queue[0]) if is_asking else None
    following = next_after(room, prompt) if prompt else None
    showing = room.showing(table)
    last = prompt if shown.phase == "question" else _last_shown(shown)
    return {
        "now": _question(shown, prompt, is_writing=prompt.seat.pk in writers)
        if prompt
        else _now(shown),
        "jot": cached_html(
            "live/console/jot.jinja",
            response=last.response.pk if last and last.seat.child_id else None,
            name=room.name_of(last.seat) if last else "",
            wording=last.response.wording if last else "",
            jot=last.response.jot if last else "",
            allowed=last is not None and room.records_words_of(last.seat),
            is_current=last is prompt,
            longest=MAX_SHARED_WORDS,
        ),
        "next": cached_html(
            "live/console/next.jinja",
            room=room.row.pk,
            table=table.row.pk,
            phase=shown.phase,
            step=room.row.step,
            paused_itself=table.row.paused == Table.PausedFrom.TABLE,
            showing=showing.response if showing else None,
            has_choices=prompt is not None and bool(choices_of(prompt.response.face())),
            counts_hands=prompt is not None and not all(map(room.has_tablet, table.seats)),
            has_drawing=prompt is not None and bool(prompt.response.drawing) and not showing,
            dealt=table.play is not None,
            rate_first=room.row.step == Step.CHECK_IN and room.ratings.await_a_beginning,
            response=prompt.response.pk if prompt else None,
            settled=prompt is not None and prompt.response.is_settled,
            unread=prompt is not None and prompt.response.unread,
            to_confirm=prompt is not None and prompt.response.awaits_the_adult,
            to_everyone=prompt is not None and len(asked_with(room, prompt)) > 1,
            following=following.response.pk if following else None,
            goals=goal_rows(room, prompt.seat) if prompt else (),
        ),
    }


def _now(shown: ShownTable) -> str:
    if shown.phase in RATING_STEPS:
        return rating_panel(shown.room)
    play, is_playing = shown.play, shown.phase == "play" and shown.turn is not None
    return cached_html(
        "live/console/now.jinja",
        phase=shown.phase,
        on_turn=shown.players[shown.turn or 0] if is_playing else None,
        may_play=is_playing and shown.may_play_from(None),
        ran_its_course=play is not None and play.game.is_over(play.state),
        paused_itself=shown.table.row.paused == Table.PausedFrom.TABLE,
        winners=shown.winners,
        together=shown.won_together,
        agreements=shown.room.session.group.agreements,
    )


def _last_shown(shown: ShownTable) -> Prompt | None:
    last = last_asked(shown.room, shown.table)
    if last is None:
        return None
    chosen = listened_to(shown.room, last)
    return chosen if on_record(chosen.response) else last


def _question(shown: ShownTable, prompt: Prompt, *, is_writing: bool) -> str:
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
        is_writing=is_writing,
        is_private=response.pk in shown.room.row.poll and response.how in TAPPED,
        reactions=tuple(
            (shown.room.name_of(seat), reaction)
            for seat in shown.table.seats
            if (reaction := prompt.reactions.get(str(seat.pk)))
        ),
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
