"""The queue of questions at a table."""

from typing import Any

from django.conf import settings
from django.utils import timezone

from games.contract import Card
from questions.models import Question
from sessions.live.models import Prompt, Seat, Step
from sessions.live.room import LiveRoom, LiveTable
from sessions.records.models import Response

Status = Response.Status


def fall_due(room: LiveRoom, table: LiveTable, seat: Seat, card: Card | None, turn: str) -> None:
    """A turn that was undone and is played again gets its first question back, or none."""
    position = table.queue[-1].position + 1 if table.queue else 0
    earlier = next((each for each in reversed(room.prompts) if each.turn == turn), None)
    if earlier is None:
        if question := draw_for(room, seat, card):
            ask(room, table, seat, question, position=position, turn=turn, card=card)
    elif earlier.response.status == Status.WITHDRAWN:
        earlier.position, earlier.version, earlier.card = position, table.row.version, card
        earlier.done = False
        earlier.save()
        change(earlier.response, status=Status.WAITING)
        table.queue.append(earlier)


def draw_for(room: LiveRoom, seat: Seat, card: Card | None) -> Question | None:
    had_one = any(
        response.child_id == seat.child_id and response.status != Status.WITHDRAWN
        for response in room.responses.values()
    )
    return room.pool.draw(card, first_today=not had_one)


def ask(
    room: LiveRoom,
    table: LiveTable,
    seat: Seat,
    question: Question,
    *,
    position: int,
    turn: str = "",
    card: Card | None = None,
    approved: bool = False,
) -> None:
    """Copies the card, so that editing or deleting the card changes nothing here."""
    at_front = not table.queue or position <= table.queue[0].position
    shown = at_front and _may_show(room, table, approved)
    in_each = (question.face(code) for code, _name in settings.LANGUAGES)
    faces = {face.language: face for face in in_each}
    response = Response.objects.create(
        session=room.session,
        child_id=seat.child_id,
        question_id=question.pk,
        wording=question.text,
        wording_es=faces["es"].text if "es" in faces else "",
        topic=question.topic,
        faces={key: face.to_json() for key, face in faces.items()} if question.pk else {},
        language=question.face(seat.language).language,
        status=Status.SHOWN if shown else Status.WAITING,
        shown_at=timezone.now() if shown else None,
    )
    prompt = Prompt.objects.create(
        response=response,
        table=table.row,
        seat=seat,
        position=position,
        turn=turn,
        version=table.row.version,
        card=card,
        extras={"follow_up": question.follow_up},
    )
    room.responses[response.pk] = response
    room.prompts.append(prompt)
    table.queue.append(prompt)
    table.queue.sort(key=lambda each: each.position)


def bring_up(room: LiveRoom, table: LiveTable, *, approved: bool = False) -> None:
    """Shows the front of the queue, unless something has to come first."""
    if not _may_show(room, table, approved):
        return
    for prompt in table.asking:
        if prompt.response.status == Status.WAITING:
            change(prompt.response, status=Status.SHOWN, shown_at=timezone.now())


def _may_show(room: LiveRoom, table: LiveTable, approved: bool) -> bool:
    covered = table.row.paused or room.row.step != Step.PLAY or table.row.round_end is not None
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
