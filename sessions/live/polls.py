"""Counting what everybody tapped, with no names."""

from collections import Counter

from questions.faces import Face
from sessions.live.models import Prompt
from sessions.live.room import LiveRoom
from sessions.records.models import Response

SCALE = ("1", "2", "3", "4", "5")
TAPPED = (Response.How.CHOSE, Response.How.SCALE)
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
    answers = Counter((each.language, each.answer) for each in responses if each.how in TAPPED)
    counts = [0] * len(choices_of(responses[0].face()))
    for (language, answer), count in answers.items():
        face = responses[0].face(language)
        choices, choice = choices_of(face), answer.removesuffix(" of 5") if face.scale else answer
        if choice in choices:
            counts[choices.index(choice)] += count
    return tuple(counts)


def would_give_away(room: LiveRoom, responses: list[Response]) -> str:
    """Why the children must not see the totals as they stand, or nothing."""
    counts = totals(responses)
    if sum(counts) < FEWEST_TO_SHOW:
        return "With so few answers, the children could tell who chose what."
    if max(counts) == sum(counts):
        return "These totals would tell what each child chose, so they stay with you."
    showings = room.row.actions.filter(name="show-totals", at__gte=responses[0].asked_at)
    if last := showings.order_by("pk").last():
        times = (each.answered_at for each in responses if each.how in TAPPED)
        if 0 < sum(at > last.at for at in times if at) < FEWEST_TO_SHOW:
            return "So few answered since the last showing that children could tell who chose what."
    return ""
