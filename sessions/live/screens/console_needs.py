"""Who needs the adult: the tile of each table, and the alerts that stay in view."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from sessions.live.actors import Actor, Role
from sessions.live.models import Prompt, Seat, Step, Table
from sessions.live.screens.console_rows import last_asked
from sessions.live.screens.table import ShownTable
from sessions.live.screens.templates import cached_html


class Need(NamedTuple):
    kind: str
    name: str = ""
    about: int = 0
    """The seat or the response that its button acts on."""


class Tile(NamedTuple):
    pk: int
    number: int
    version: int
    phase: str
    who: str
    looks: tuple[int, ...]
    needs: tuple[Need, ...]


def needs_at(shown: ShownTable, online: Container[int]) -> tuple[Need, ...]:
    room, table = shown.room, shown.table
    needs = [
        Need("break", room.name_of(seat), seat.pk)
        for seat in table.seats
        if seat.away == Seat.Away.BREAK
    ]
    if unread := [response for response in room.responses.values() if response.unread]:
        names = {seat.child_id: room.name_of(seat) for seat in table.seats}
        needs += [Need("unread", names[r.child_id], r.pk) for r in unread if r.child_id in names]
    needs += [Need("offline", room.name_of(seat), seat.pk) for seat in _cut_off(shown, online)]
    if table.row.paused == Table.PausedFrom.TABLE:
        needs.append(Need("paused"))
    elif shown.phase == "approval":
        needs.append(Need("approval"))
    elif _waits_for_the_adult(shown):
        needs.append(Need("waiting"))
    if prompt := last_asked(room, table):
        with_ideas = (
            s for s in table.seats if prompt.reactions.get(str(s.pk)) == Prompt.Reaction.IDEA
        )
        needs += [Need("idea", room.name_of(seat)) for seat in with_ideas]
    return tuple(needs)


def _cut_off(shown: ShownTable, online: Container[int]) -> Iterator[Seat]:
    """Those whom the table waits for, and whose own tablet, or else shared one, does not answer."""
    table, devices = shown.table, shown.room.devices.values()
    if shown.phase == "question":
        awaited = [prompt.seat for prompt in table.asking if not prompt.response.is_settled]
    else:
        on_turn = table.seat_of(shown.turn) if shown.phase == "play" else None
        awaited = [on_turn] if on_turn else []
    for seat in awaited:
        theirs = [each.pk for each in devices if each.seat_id == seat.pk] or [
            each.pk for each in devices if each.table_id == table.row.pk and not each.own
        ]
        if theirs and not any(pk in online for pk in theirs):
            yield seat


def _waits_for_the_adult(shown: ShownTable) -> bool:
    room, table = shown.room, shown.table
    if shown.phase == Step.JOIN:
        return room.row.step == Step.PLAY and bool(table.seats)
    is_answered = shown.phase == "question" and all(p.response.is_settled for p in table.asking)
    if not (is_answered or shown.phase in ("round", "over")) or room.row.self_paced:
        return False
    has_shared_screen = any(each.table_id == table.row.pk for each in room.devices.values())
    return not (has_shared_screen and Actor(Role.TABLE).may_go_on(room))


def tiles(needy: list[tuple[ShownTable, tuple[Need, ...]]], focus: ShownTable) -> str:
    """The stage stands for the table that is being looked at, so its tile has no version."""
    return cached_html(
        "live/console/tables.jinja",
        tiles=tuple(
            Tile(
                pk=shown.table.row.pk,
                number=shown.table.row.number,
                version=0 if shown is focus else shown.table.row.version,
                phase=shown.phase,
                who=shown.in_the_middle,
                looks=tuple(seat.look for seat in shown.table.seats),
                needs=needs,
            )
            for shown, needs in needy
            if len(needy) > 1
        ),
    )


def alerts(
    needy: list[tuple[ShownTable, tuple[Need, ...]]], focus: ShownTable, knocking: int
) -> str:
    """What the panel beside the board already says of its table is not said again."""
    room, several = focus.room, len(needy) > 1
    in_the_panel = {prompt.response_id for prompt in focus.table.asking}

    def table_of(child_id: int | None) -> int:
        seats = (seat for seat in room.seats if child_id and seat.child_id == child_id)
        return next((room.tables[seat.table_id].row.number for seat in seats), 0)

    def is_news(shown: ShownTable, need: Need) -> bool:
        if need.kind == "unread":
            return need.about not in in_the_panel
        return need.kind in ("break", "offline") or (shown is not focus and need.kind != "idea")

    return cached_html(
        "live/console/alerts.jinja",
        room=room.row.pk,
        concerns=tuple(
            (pk, table_of(concern.child_id) if several else 0)
            for pk, concern in room.concerns.items()
            if concern.closed_at is None
        ),
        needs=tuple(
            (shown.table.row.number if several else 0, need)
            for shown, needs in needy
            for need in needs
            if is_news(shown, need)
        ),
        knocking=0 if room.row.step == Step.JOIN else knocking,
        ran_dry=room.pool.ran_dry,
    )
