"""Typed and drawn answers, which count however late they come, and news of unsent ones."""

from typing import Any

from django.utils.translation import gettext as _

from sessions.live import unsent
from sessions.live.actions.answers import settle
from sessions.live.actions.base import ActionRequest, action
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.records.drawings import is_drawing
from sessions.records.further_answers import add_to
from sessions.records.models import Response

Status, How = Response.Status, Response.How

MAX_FURTHER_ANSWERS = 30
"""To one question, so that a tablet cannot fill the disk."""


@action("type", Role.SEAT, Role.DEAD_LINK, after_end=True)
def type_answer(request: ActionRequest) -> None:
    asked, text = _response_for_words(request), request.text("answer").strip()
    if not text:
        raise ActionRefused(_("Type something first, or go back and pass."))
    _store(request, asked, how=How.TYPED, answer=text)


@action("draw", Role.SEAT, Role.DEAD_LINK, after_end=True)
def draw(request: ActionRequest) -> None:
    asked, drawing = _response_for_words(request), request.sent.get("drawing")
    if not drawing:
        raise ActionRefused(_("Draw something first, or go back and pass."))
    if not is_drawing(drawing):
        raise ActionRefused(_("That picture is too big to send. Take some lines away."))
    _store(request, asked, how=How.DREW, drawing=drawing)


@action("unsent", Role.SEAT, Role.DEAD_LINK, after_end=True)
def note_unsent(request: ActionRequest) -> None:
    """Note that this tablet holds a draft, or has thrown it away. Its words stay on the tablet."""
    draft = _draft(request, request.one_of("way", ("type", "draw")), _own_response(request))
    (unsent.add if request.flag("on") else unsent.remove)(request.seat, draft)


@action("ask-for-unsent", Role.CONSOLE)
def ask_for_unsent(request: ActionRequest) -> None:
    """Have each tablet with a draft ask its child to send it or throw it away."""
    for seat in request.room.seats:
        unsent.ask_about(seat, again=request.flag("again"))


def _store(request: ActionRequest, asked: Response, **values: Any) -> None:
    """Store the words as the answer, or as a further one if the question has an answer.

    The same words from a second tab are stored once.
    """
    room, response = request.room, asked
    given = [each for each in room.responses.values() if each.first_id == asked.first_id]
    is_new = all(any(getattr(each, name) != values[name] for name in values) for each in given)
    if is_new and (asked.answer or asked.drawing):
        if len(given) > MAX_FURTHER_ANSWERS:
            raise ActionRefused(_("This question is full. Please tell your group leader instead."))
        response = add_to(asked)
        room.responses[response.pk] = response
    unsent.remove(request.seat, _draft(request, request.sent["do"], asked))
    if is_new:
        settle(request, response, status=Status.ANSWERED, unread=True, **values)


def _draft(request: ActionRequest, way: str, response: Response) -> str:
    link = request.actor.device or request.actor.dead_link
    assert link is not None
    return unsent.name_of(link.slug, way, response.pk)


def _own_response(request: ActionRequest) -> Response:
    response, link = request.response, request.actor.dead_link
    if response.child_id != request.seat.child_id:
        raise ActionIgnored("That question is somebody else’s.")
    if response.shown_at is None or (link and response.shown_at > link.died_at):
        raise ActionIgnored("That question has not been asked.")
    return response


def _response_for_words(request: ActionRequest) -> Response:
    """Return the response for typed or drawn words, however late they come."""
    response = _own_response(request)
    if not request.room.records_words_of(request.seat):
        raise ActionRefused(_("Please say your answer instead."))
    return response
