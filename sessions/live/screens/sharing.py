"""What listeners can tap, and what the adult puts before a table."""

from sessions.live.actors import Actor, Role
from sessions.live.listening import heard_by, may_count_hands
from sessions.live.room import Exhibit, LiveRoom, LiveTable
from sessions.live.screens.reading import reads_aloud
from sessions.live.screens.templates import cached_html
from sessions.records.drawings import as_svg
from sessions.records.totals import count_rows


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
    phase, asked = room.phase(table), (table.speaker or table.queue[0]).response
    return cached_html(
        "live/tablet/adult_controls.jinja",
        hands_for=asked.pk if may_count_hands(room, table, actor) else None,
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
    may_put_away = actor.role is Role.TABLE and actor.may_go_on(room)
    if showing.counts:
        question = response.face(actor.language)
        return cached_html(
            "live/tablet/counts_on_show.jinja",
            response=response.pk,
            question=question,
            translations=(),
            rows=count_rows(question, showing.counts),
            few=0,
            most_hands=0,
            may_put_away=may_put_away,
        )
    return cached_html(
        "live/tablet/drawing_on_show.jinja",
        response=response.pk,
        drawing=as_svg(response.drawing),
        name=room.labels.get(response.child_id or 0, ""),
        is_up=showing.is_up,
        is_mine=is_mine,
        reads_itself=is_mine and reads_aloud(room, seat),
        may_put_away=may_put_away,
    )
