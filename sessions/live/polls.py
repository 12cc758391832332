"""The poll whose totals the console has."""

from sessions.live.room import LiveRoom
from sessions.records.models import Response
from sessions.records.small_numbers import singles_out
from sessions.records.totals import totals


def set_poll(room: LiveRoom, poll: int | None) -> None:
    room.row.poll = poll
    room.row.save(update_fields=["poll"])


def polled(room: LiveRoom) -> list[Response]:
    poll = room.row.poll
    return [each for each in room.responses.values() if each.asked_with == poll] if poll else []


def would_give_away(room: LiveRoom, responses: list[Response]) -> bool:
    """Whether the totals single out a child, or what has changed since they last showed does."""
    showings = room.row.actions.filter(name="show-totals", at__gte=responses[0].asked_at)
    last = showings.order_by("pk").last()
    tapped = (each for each in responses if each.is_tapped)
    since = [each for each in tapped if last and each.answered_at and each.answered_at > last.at]
    return any(singles_out(totals(answers)) for answers in (responses, since) if answers)
