"""Typed and drawn answers, which count however late they come."""

from django.utils.translation import gettext as _

from sessions.live.actions.answers import settle
from sessions.live.actions.base import MAX_WORDS, ActionRequest, action
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.records.drawings import is_drawing
from sessions.records.models import Response

Status, How = Response.Status, Response.How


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
    settle(request, response, status=Status.ANSWERED, how=How.TYPED, answer=answer, unread=True)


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
    settle(request, response, status=Status.ANSWERED, how=how, drawing=drawing, unread=True)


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
