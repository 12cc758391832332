"""Counting what everybody tapped, with no names."""

from collections import Counter

from questions.faces import Face
from sessions.live.models import Prompt
from sessions.live.room import LiveRoom
from sessions.records.models import Response
from sessions.records.small_numbers import singles_out

SCALE = ("1", "2", "3", "4", "5")
TAPPED = (Response.How.CHOSE, Response.How.SCALE)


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


def would_give_away(room: LiveRoom, responses: list[Response]) -> bool:
    """Whether the totals single out a child, or what has changed since they last showed does."""
    showings = room.row.actions.filter(name="show-totals", at__gte=responses[0].asked_at)
    last = showings.order_by("pk").last()
    tapped = (each for each in responses if each.how in TAPPED)
    since = [each for each in tapped if last and each.answered_at and each.answered_at > last.at]
    return any(singles_out(totals(answers)) for answers in (responses, since) if answers)
