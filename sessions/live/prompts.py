"""The queue of questions at a table."""

from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone

from games.contract import Card, QuestionDue
from questions.models import Question
from sessions.live.models import Prompt, Seat, Step
from sessions.live.room import LiveRoom, LiveTable
from sessions.records.models import Response

Status = Response.Status
COPIED = ("question_id", "wording", "wording_es", "topic", "faces")


def fall_due(room: LiveRoom, table: LiveTable, seat: Seat, due: QuestionDue, turn: str) -> None:
    """A turn that was undone and is played again gets its first question back, or none."""
    position = table.queue[-1].position + 1 if table.queue else 0
    earlier = next((each for each in reversed(room.prompts) if each.turn == turn), None)
    if earlier is None:
        if question := draw_for(room, seat, due.card, due.suit):
            copy = copy_of(question, due.suit)
            ask(room, table, seat, copy, position=position, turn=turn, card=due.card)
    elif earlier.response.status == Status.WITHDRAWN:
        earlier.position, earlier.version, earlier.card = position, table.row.version, due.card
        earlier.done = False
        earlier.save()
        change(earlier.response, status=Status.WAITING)
        table.queue.append(earlier)


def draw_for(room: LiveRoom, seat: Seat, card: Card | None, suit: str = "") -> Question | None:
    had_one = any(
        response.child_id == seat.child_id and response.status != Status.WITHDRAWN
        for response in room.responses.values()
    )
    return room.pool.draw(card, first_today=not had_one, suit=suit)


class Copy(NamedTuple):
    """A question as it is asked, so that editing or deleting its card changes nothing here."""

    fields: dict[str, Any]
    """Those of a response, named in `COPIED`."""
    extras: dict[str, str]


def copy_of(question: Question, suit: str = "") -> Copy:
    in_each = (question.face(code) for code, _name in settings.LANGUAGES)
    faces = {face.language: face for face in in_each}
    is_mere_words = not (question.pk or question.scale or question.choices)
    fields = {
        "question_id": question.pk,
        "wording": question.text,
        "wording_es": faces["es"].text if "es" in faces else "",
        "topic": question.topic,
        "faces": {} if is_mere_words else {key: face.to_json() for key, face in faces.items()},
    }
    return Copy(fields, {"follow_up": question.follow_up, "suit": suit})


def copy_again(prompt: Prompt) -> Copy:
    return Copy({name: getattr(prompt.response, name) for name in COPIED}, prompt.extras)


def ask(
    room: LiveRoom,
    table: LiveTable,
    seat: Seat,
    copy: Copy,
    *,
    position: int,
    turn: str = "",
    card: Card | None = None,
    approved: bool = False,
) -> Prompt:
    at_front = not table.queue or position <= table.queue[0].position
    shown = at_front and _may_show(room, table, approved)
    response = Response(
        session=room.session,
        child_id=seat.child_id,
        status=Status.SHOWN if shown else Status.WAITING,
        shown_at=timezone.now() if shown else None,
        **copy.fields,
    )
    response.language = response.face(seat.language).language
    response.save()
    prompt = Prompt.objects.create(
        response=response,
        table=table.row,
        seat=seat,
        position=position,
        turn=turn,
        version=table.row.version,
        card=card,
        extras=copy.extras,
    )
    room.responses[response.pk] = response
    room.prompts.append(prompt)
    table.queue.append(prompt)
    table.queue.sort(key=lambda each: each.position)
    return prompt


def bring_up(room: LiveRoom, table: LiveTable, *, approved: bool = False) -> None:
    """Shows the front of the queue, unless something has to come first."""
    if not _may_show(room, table, approved):
        return
    for prompt in table.asking:
        if prompt.response.status == Status.WAITING:
            change(prompt.response, status=Status.SHOWN, shown_at=timezone.now())


def _may_show(room: LiveRoom, table: LiveTable, approved: bool) -> bool:
    covered = room.row.step != Step.PLAY or room.phase(table) in ("paused", "showing", "round")
    return not covered and (approved or not room.row.approve_first)


def put_away(table: LiveTable, prompts: list[Prompt]) -> None:
    """Takes prompts off the queue. One with no answer and no jot is withdrawn."""
    for prompt in prompts:
        if not (response := prompt.response).is_settled:
            change(response, status=Status.SHOWN if response.jot else Status.WITHDRAWN)
        prompt.done = True
        prompt.save(update_fields=["done"])
    table.queue = [prompt for prompt in table.queue if not prompt.done]


def go_past(room: LiveRoom, table: LiveTable) -> None:
    put_away(table, table.asking)
    bring_up(room, table)
    table.raise_version()


def go_past_if_answered(room: LiveRoom, table: LiveTable) -> None:
    """Where children go on by themselves, the last answer takes the game on."""
    while room.row.self_paced and table.queue and all(p.response.is_settled for p in table.asking):
        go_past(room, table)


def change(response: Response, **values: Any) -> None:
    """Saves these fields alone: the review page may be editing the others."""
    for name, value in values.items():
        setattr(response, name, value)
    response.save(update_fields=values)
