"""Answering, passing and going on. An answer names its response, never "the current question"."""

from typing import Any

from django.utils import timezone

from sessions.live import listening, prompts
from sessions.live.actions.base import ActionRequest, action
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.live.models import Prompt
from sessions.live.polls import SCALE
from sessions.records.models import Response

Status, How = Response.Status, Response.How


@action("said", Role.SEAT, Role.TABLE, Role.CONSOLE)
def said(request: ActionRequest) -> None:
    """Record a spoken answer. The console can also complete or confirm an earlier response."""
    prompt = _open_prompt(request)
    how = prompt.response.how or How.SAID
    settle(
        request, prompt.response, status=Status.ANSWERED, how=how, confirmed=request.from_console
    )
    if request.from_console:
        listening.move_on_from(request.room, prompt)


@action("pass", Role.SEAT, Role.TABLE, Role.CONSOLE)
def pass_(request: ActionRequest) -> None:
    prompt = _open_prompt(request)
    if prompt.response.answer or prompt.response.drawing:
        raise ActionRefused("They have answered this one, so it is no pass.")
    settle(request, prompt.response, status=Status.PASSED, how="", confirmed=False)
    if request.from_console:
        listening.move_on_from(request.room, prompt)
        _go_past_if_on_show(request, prompt)


@action("choose", Role.SEAT, Role.TABLE)
def choose(request: ActionRequest) -> None:
    """Record a choice as the words on its button, with their language."""
    prompt, number = _open_prompt(request), request.number("choice")
    face = prompt.response.face(request.text("language", 2) or prompt.seat.language)
    if face.scale and str(number) in SCALE:
        how, answer = How.SCALE, f"{number} of 5"
    elif 1 <= number <= len(face.choices):
        how, answer = How.CHOSE, face.choices[number - 1]
    else:
        raise ActionIgnored("The card has no such choice.")
    chosen = {"how": how, "answer": answer, "language": face.language}
    settle(request, prompt.response, status=Status.ANSWERED, **chosen)


@action("go-on", Role.SEAT, Role.TABLE, Role.CONSOLE, versioned=True)
def go_on(request: ActionRequest) -> None:
    room, table = request.room, request.table
    if room.phase(table) != "question":
        raise ActionIgnored("No question is on show.")
    if request.from_console:
        _confirm(request, table.asking)
    elif not all(prompt.response.is_settled for prompt in table.asking):
        raise ActionIgnored("Somebody has yet to answer or pass.")
    elif not request.actor.may_go_on(room):
        raise ActionIgnored("Play waits for the adult.")
    prompts.go_past(room, table)


@action("turn-to", Role.CONSOLE)
def turn_to(request: ActionRequest) -> None:
    listening.turn_to(request.room, _prompt(request))
    _mark_seen(request)


@action("read", Role.CONSOLE)
def mark_read(request: ActionRequest) -> None:
    if request.response.unread:
        prompts.change(request.response, unread=False)


def _confirm(request: ActionRequest, asking: list[Prompt]) -> None:
    """Confirm the spoken answers when the adult goes on, and mark the one on show as read."""
    alone = len(listening.asked_with(request.room, asking[0])) == 1
    for response in (prompt.response for prompt in asking):
        if response.how == How.SAID or (alone and not response.is_settled):
            at = response.answered_at or timezone.now()
            prompts.change(
                response, status=Status.ANSWERED, how=How.SAID, confirmed=True, answered_at=at
            )
    _mark_seen(request)


def _mark_seen(request: ActionRequest) -> None:
    seen = request.room.responses.get(request.number("seen")) if request.has("seen") else None
    if seen and seen.unread:
        prompts.change(seen, unread=False)


def _prompt(request: ActionRequest) -> Prompt:
    response, actor = request.response, request.actor
    prompt = next((each for each in request.room.prompts if each.response is response), None)
    if prompt is None or response.shown_at is None:
        raise ActionIgnored("That question has not been asked.")
    if actor.seat is not None and prompt.seat is not actor.seat:
        raise ActionIgnored("That question is somebody else’s.")
    return prompt


def _open_prompt(request: ActionRequest) -> Prompt:
    """Return the prompt to answer. A tablet's must be on show; the console's can be any."""
    prompt, table = _prompt(request), request.actor.table
    if table is not None:
        on_show = request.room.phase(table) == "question" and prompt in table.asking
        paused = request.actor.seat is not None and request.actor.seat.paused
        if not on_show or paused or prompt.response.is_settled:
            raise ActionIgnored("That question is not waiting for an answer.")
    return prompt


def settle(request: ActionRequest, response: Response, **values: Any) -> None:
    if request.actor.role is Role.SEAT and not response.answer:
        # The adult may have changed the child's language since it was asked.
        values.setdefault("language", response.face(request.seat.language).language)
    prompts.change(response, answered_at=response.answered_at or timezone.now(), **values)
    for table in request.room.tables.values():
        prompts.go_past_if_answered(request.room, table)


def _go_past_if_on_show(request: ActionRequest, prompt: Prompt) -> None:
    table = request.room.tables[prompt.table_id]
    if table.asking == [prompt]:
        prompts.go_past(request.room, table)
