"""What listeners can tap, and what the adult puts before a table."""

from games.contract import MAX_PLAYERS
from questions.faces import Face, Picture
from sessions.live.actors import Actor, Role
from sessions.live.listening import heard_by
from sessions.live.polls import choices_of
from sessions.live.room import Exhibit, LiveRoom, LiveTable, Showing
from sessions.live.screens.templates import cached_html
from sessions.records.drawings import as_svg
from sessions.records.small_numbers import FEWEST

CountRow = tuple[str, Picture | None, int]


def listener_controls(room: LiveRoom, actor: Actor) -> str:
    """A seat's reactions, or the adult's buttons on a shared screen. Mostly empty."""
    table = actor.table
    if table is None or not table.queue:
        return ""
    if actor.seat:
        if (prompt := heard_by(room, actor.seat)) is None:
            return ""
        tapped = prompt.reactions.get(str(actor.seat.pk), "")
        return cached_html(
            "live/tablet/reactions.jinja", response=prompt.response_id, tapped=tapped
        )
    phase, prompt = room.phase(table), table.next_to_answer
    counts_hands = phase == "question" and room.game_at(table).max_players > MAX_PLAYERS
    return cached_html(
        "live/tablet/adult_controls.jinja",
        hands_for=prompt.response_id if prompt and counts_hands else None,
        may_approve=phase == "approval" and actor.is_handed_over,
    )


def exhibit(room: LiveRoom, table: LiveTable, actor: Actor) -> str:
    """What this screen shows in place of the game. Mostly empty."""
    showing, seat = room.showing(table), actor.seat
    if showing is None or table.row.paused or (seat and (seat.paused or seat.away)):
        return ""
    response = room.responses[showing.response]
    is_mine = seat is not None and seat.child_id == response.child_id
    if not showing.is_up and not (is_mine and showing.what == Exhibit.DRAWING_ASKED):
        return ""
    may_put_away = actor.role is Role.TABLE and (
        showing.what == Exhibit.HANDS or actor.may_go_on(room)
    )
    if showing.counts:
        return _counts(showing, response.face(actor.language), table, may_put_away, seat is None)
    return cached_html(
        "live/tablet/drawing_on_show.jinja",
        response=response.pk,
        drawing=as_svg(response.drawing),
        name=room.labels.get(response.child_id or 0, ""),
        is_up=showing.is_up,
        is_mine=is_mine,
        may_put_away=may_put_away,
    )


def count_rows(face: Face, counts: tuple[int, ...]) -> tuple[CountRow, ...]:
    choices = zip(choices_of(face) or ("",), counts, strict=False)
    return tuple((choice, face.picture_of(choice), count) for choice, count in choices)


def _counts(
    showing: Showing, face: Face, table: LiveTable, may_put_away: bool, is_shared: bool
) -> str:
    are_hands = showing.what == Exhibit.HANDS
    # Any count of hands from one up to this looks the same, so that none singles a child out.
    few = FEWEST - 1 if are_hands else 0
    counts = tuple(count and max(count, few) for count in showing.counts)
    return cached_html(
        "live/tablet/counts_on_show.jinja",
        response=showing.response,
        question=face,
        rows=count_rows(face, counts),
        few=few,
        are_hands=are_hands,
        most_hands=len(table.seats) if are_hands and is_shared else 0,
        may_put_away=may_put_away,
    )
