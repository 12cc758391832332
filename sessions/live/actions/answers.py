"""Answering, passing and going on. An answer names its response, never "the current question"."""

from typing import Any

from django.utils import timezone

from sessions.live import listening, prompts
from sessions.live.actions.base import ActionRequest, action
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.live.models import Prompt
from sessions.live.room import LiveRoom, LiveTable
from sessions.records.models import Response

Status, How = Response.Status, Response.How


@action("said", Role.SEAT, Role.TABLE, Role.CONSOLE)
def said(request: ActionRequest) -> None:
    """Record a spoken answer. The console can also complete or confirm an earlier response."""
    response = _open_prompt(request).response
    how = response.how or How.SAID
    settle(request, response, status=Status.ANSWERED, how=how, confirmed=request.from_console)


@action("pass", Role.SEAT, Role.TABLE, Role.CONSOLE)
def pass_(request: ActionRequest) -> None:
    prompt = _open_prompt(request)
    if prompt.response.answer or prompt.response.drawing:
        raise ActionRefused("They have answered this one, so it is no pass.")
    settle(request, prompt.response, status=Status.PASSED, how="", confirmed=False)
    table = request.room.tables[prompt.table_id]
    if request.from_console and table.asking == [prompt] and not table.asks_each_child:
        prompts.go_past(request.room, table)


@action("choose", Role.SEAT, Role.TABLE)
def choose(request: ActionRequest) -> None:
    """Record a choice as the words on its button. It can be changed while it is on show."""
    prompt, number = _prompt_on_show(request), request.number("choice")
    if not listening.may_choose(request.room, request.actor, prompt):
        raise ActionIgnored("That question is not waiting for a choice from this screen.")
    face = prompt.response.face(request.text("language", 2))
    if not 1 <= number <= len(face.to_tap):
        raise ActionIgnored("The card has no such choice.")
    how, answer = (
        (How.SCALE, f"{number} of 5") if face.scale else (How.CHOSE, face.to_tap[number - 1])
    )
    if request.actor.seat and not prompt.chosen_on_own_tablet:
        prompt.chosen_on_own_tablet = True
        prompt.save(update_fields=["chosen_on_own_tablet"])
    chosen = {"how": how, "answer": answer, "language": face.language}
    settle(request, prompt.response, status=Status.ANSWERED, answered_at=timezone.now(), **chosen)


@action("go-on", Role.SEAT, Role.TABLE, Role.CONSOLE, versioned=True)
def go_on(request: ActionRequest) -> None:
    """Put the question away. The adult does so at every table that was asked it."""
    room, table = request.room, request.table
    if room.phase(table) != "question":
        raise ActionIgnored("No question is on show.")
    if not (request.from_console or listening.may_go_past(room, table, request.actor)):
        raise ActionIgnored("Somebody has yet to answer, or play waits for the adult.")
    if request.from_console:
        _confirm(room, table)
        _mark_seen(request)
    if not request.from_console and table.queue[0].seat:
        prompts.go_past(room, table)
        return
    for each, asked in prompts.tables_asked(room, table):
        prompts.go_past(room, each, asked)


@action("turn-to", Role.CONSOLE, Role.TABLE)
def turn_to(request: ActionRequest) -> None:
    """Give a child the floor. A shared screen can only go round."""
    room, prompt = request.room, _prompt(request)
    table = room.tables[prompt.table_id]
    if prompt not in table.asking:
        raise ActionIgnored("That question is not on show.")
    if request.from_console:
        listening.forget_who_spoke(table)
        _mark_seen(request)
    elif listening.offered_next(room, request.table, request.actor) is not prompt:
        raise ActionIgnored("It is not their turn to speak.")
    listening.turn_to(room, table, prompt)


@action("read", Role.CONSOLE)
def mark_read(request: ActionRequest) -> None:
    if request.response.unread:
        prompts.change(request.response, unread=False)


def settle(request: ActionRequest, response: Response, **values: Any) -> None:
    """Store an answer or a pass, and go on to the next child or the game where that follows."""
    if request.actor.role is Role.SEAT and not response.answer:
        # The adult may have changed the child's language since it was asked.
        values.setdefault("language", response.face(request.seat.language).language)
    values.setdefault("answered_at", response.answered_at or timezone.now())
    prompts.change(response, **values)
    for table in request.room.tables.values():
        if any(each.response is response for each in table.asking):
            _pass_the_floor(request, table, response)
        prompts.go_past_if_answered(request.room, table)


def _pass_the_floor(request: ActionRequest, table: LiveTable, answered: Response) -> None:
    room, speaker, by_the_adult = request.room, table.speaker, request.from_console
    has_the_floor = speaker.response is answered if speaker else answered.how == How.SAID
    if not has_the_floor:
        return
    if by_the_adult:
        listening.forget_who_spoke(table)
    else:
        listening.note_who_spoke(room, table, answered)
    moves_on = by_the_adult or (room.row.self_paced and not answered.is_tapped)
    following = listening.next_speaker(room, table, for_the_adult=by_the_adult)
    if speaker and moves_on and following:
        listening.turn_to(room, table, following)


def _confirm(room: LiveRoom, table: LiveTable) -> None:
    """Confirm the spoken answers at the adult's table."""
    for response in (prompt.response for prompt in table.asking):
        if response.awaits_the_adult or listening.is_taken_as_said(room, table):
            prompts.take_as_said(response)
    listening.forget_who_spoke(table)


def _mark_seen(request: ActionRequest) -> None:
    seen = request.room.responses.get(request.number("seen")) if request.has("seen") else None
    if seen and seen.unread:
        prompts.change(seen, unread=False)


def _prompt(request: ActionRequest) -> Prompt:
    response = request.response
    prompt = next((each for each in request.room.prompts if each.response is response), None)
    if prompt is None or prompt.seat is None or response.shown_at is None:
        raise ActionIgnored("That question has not been asked of anybody.")
    return prompt


def _prompt_on_show(request: ActionRequest) -> Prompt:
    prompt, table = _prompt(request), request.table
    if request.room.phase(table) != "question" or prompt not in table.asking:
        raise ActionIgnored("That question is not on show.")
    return prompt


def _open_prompt(request: ActionRequest) -> Prompt:
    """Return the prompt to answer. A tablet's must be on show; the console's can be any."""
    if request.from_console:
        return _prompt(request)
    prompt = _prompt_on_show(request)
    if not listening.may_answer(request.room, request.actor, prompt):
        raise ActionIgnored("That question is not waiting for an answer from this screen.")
    return prompt
