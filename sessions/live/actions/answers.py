"""Answering, passing and going on. An answer names its response, never "the current question"."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from sessions.live import listening, prompts
from sessions.live.actions.base import MAX_WORDS, ActionRequest, action
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.live.models import Prompt
from sessions.live.polls import SCALE
from sessions.records.drawings import is_drawing
from sessions.records.models import Response

Status, How = Response.Status, Response.How


@action("said", Role.SEAT, Role.TABLE, Role.CONSOLE)
def said(request: ActionRequest) -> None:
    """Record a spoken answer. The console can also complete or confirm an earlier response."""
    prompt = _open_prompt(request)
    how = prompt.response.how or How.SAID
    _settle(
        request, prompt.response, status=Status.ANSWERED, how=how, confirmed=request.from_console
    )
    if request.from_console:
        listening.move_on_from(request.room, prompt)


@action("pass", Role.SEAT, Role.TABLE, Role.CONSOLE)
def pass_(request: ActionRequest) -> None:
    prompt = _open_prompt(request)
    if prompt.response.answer or prompt.response.drawing:
        raise ActionRefused("They have answered this one, so it is no pass.")
    _settle(request, prompt.response, status=Status.PASSED, how="", confirmed=False)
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
    _settle(request, prompt.response, status=Status.ANSWERED, **chosen)


@action("type", Role.SEAT, Role.DEAD_LINK, after_end=True)
def type_answer(request: ActionRequest) -> None:
    response, text = _response_for_words(request), request.text("answer").strip()
    if not text:
        raise ActionRefused(_("Type something first, or go back and pass."))
    # A child may have answered again on a new tablet, before the old one's words got through.
    has_room = request.actor.dead_link is not None and len(response.answer) <= MAX_WORDS
    if response.how == How.TYPED and not has_room:
        raise ActionRefused(_("You already sent an answer to this question."))
    answer = "\n".join(filter(None, (response.answer, text)))
    _settle(request, response, status=Status.ANSWERED, how=How.TYPED, answer=answer, unread=True)


@action("draw", Role.SEAT, Role.DEAD_LINK, after_end=True)
def draw(request: ActionRequest) -> None:
    response, drawing = _response_for_words(request), request.sent.get("drawing")
    if not drawing:
        raise ActionRefused(_("Draw something first, or go back and pass."))
    if not is_drawing(drawing):
        raise ActionRefused(_("That picture is too big to send. Take some lines away."))
    if response.drawing:
        raise ActionRefused(_("You already sent an answer to this question."))
    how = How.TYPED if response.how == How.TYPED else How.DREW
    _settle(request, response, status=Status.ANSWERED, how=how, drawing=drawing, unread=True)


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


def _response_for_words(request: ActionRequest) -> Response:
    """Return the response for typed or drawn words, however late they come."""
    response, seat, link = request.response, request.seat, request.actor.dead_link
    if response.child_id != seat.child_id:
        raise ActionIgnored("That question is somebody else’s.")
    if response.shown_at is None or (link and response.shown_at > link.died_at):
        raise ActionIgnored("That question has not been asked.")
    if not request.room.records_words_of(seat):
        raise ActionRefused(_("Please say your answer instead."))
    return response


def _settle(request: ActionRequest, response: Response, **values: Any) -> None:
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
