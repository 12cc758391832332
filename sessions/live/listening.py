"""Whom the console listens to in a question to everyone. Only an adult moves it on.

A child's own tap must not: the adult is about to jot, or to confirm, what that child said.
"""

from sessions.live.models import Prompt, Seat
from sessions.live.room import LiveRoom
from sessions.records.models import Response


def asked_with(room: LiveRoom, prompt: Prompt) -> list[Prompt]:
    """Everyone at the table who got this question at once, even if they have since gone away."""
    if prompt.turn:
        return [prompt]
    return [each for each in room.prompts if _are_together(each, prompt)]


def _are_together(one: Prompt, other: Prompt) -> bool:
    if (one.table_id, one.position) != (other.table_id, other.position):
        return False
    same_moment = one.version == other.version and one.response.wording == other.response.wording
    return same_moment or not (one.done or other.done)


def listened_to(room: LiveRoom, prompt: Prompt) -> Prompt:
    together, chosen = asked_with(room, prompt), room.tables[prompt.table_id].row.listening_to
    return next((each for each in together if each.response_id == chosen), together[0])


def heard_by(room: LiveRoom, seat: Seat) -> Prompt | None:
    """The question that this seat listens to while another answers it."""
    table = room.tables[seat.table_id]
    if room.phase(table) != "question" or seat.away or seat.paused:
        return None
    return None if any(each.seat is seat for each in table.asking) else table.next_to_answer


def next_after(room: LiveRoom, prompt: Prompt) -> Prompt | None:
    """Return the next child clockwise who has not been heard, or who has still to answer."""
    together = asked_with(room, prompt)
    place = together.index(prompt)
    later = (each for each in together[place + 1 :] if not _is_heard(each))
    earlier = (each for each in together[:place] if not each.response.is_settled)
    return next((each for each in (*later, *earlier) if not each.done), None)


def _is_heard(prompt: Prompt) -> bool:
    response = prompt.response
    was_read = response.how in (Response.How.TYPED, Response.How.DREW) and not response.unread
    return response.confirmed or was_read or response.status == Response.Status.PASSED


def turn_to(room: LiveRoom, prompt: Prompt) -> None:
    row = room.tables[prompt.table_id].row
    row.listening_to = prompt.response_id
    row.save(update_fields=["listening_to"])


def move_on_from(room: LiveRoom, prompt: Prompt) -> None:
    if listened_to(room, prompt) is prompt and (following := next_after(room, prompt)):
        turn_to(room, following)
