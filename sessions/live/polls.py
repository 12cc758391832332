"""Counting what everybody tapped, with no names."""

from collections import Counter

from questions.faces import Face
from sessions.live.models import Prompt
from sessions.live.room import LiveRoom
from sessions.records.models import Response

SCALE = ("1", "2", "3", "4", "5")
# With fewer answers, a child who knows their own knows the other's.
FEWEST_TO_SHOW = 3


def choices_of(face: Face) -> tuple[str, ...]:
    """Empty for a question that is answered in words."""
    return SCALE if face.scale else face.choices


def start_poll(room: LiveRoom, asked: list[Prompt]) -> None:
    """Only a choice or a scale that went to several has totals."""
    if len(asked) > 1 and choices_of(asked[0].response.face()):
        set_poll(room, [prompt.response_id for prompt in asked])


def set_poll(room: LiveRoom, responses: list[int]) -> None:
    room.row.poll = responses
    room.row.save(update_fields=["poll"])


def polled(room: LiveRoom) -> list[Response]:
    return [room.responses[pk] for pk in room.row.poll if pk in room.responses]


def totals(responses: list[Response]) -> tuple[int, ...]:
    """For each choice in turn, whatever language it was tapped in."""
    tapped = Counter(map(_place_of_choice, responses))
    return tuple(tapped[place] for place in range(len(choices_of(responses[0].face()))))


def _place_of_choice(response: Response) -> int | None:
    if response.how == Response.How.SCALE:
        return SCALE.index(response.answer[0])
    if response.how == Response.How.CHOSE and response.answer in response.face().choices:
        return response.face().choices.index(response.answer)
    return None
