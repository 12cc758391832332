"""Starting a session."""

from dataclasses import dataclass, field

from django.db import transaction

from games.contract import Options
from questions.selection import Selection
from sessions.live import matches, seating
from sessions.live.codes import new_code
from sessions.live.models import MAX_TABLES, Match, Room
from sessions.live.refusals import Refused
from sessions.live.room import LiveRoom, Play, load_room
from sessions.records.meeting import open_session
from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator


@dataclass(frozen=True)
class Plan:
    children: list[Child]
    selection: Selection
    game: str
    options: Options = field(default_factory=dict)
    carry_on: bool = False
    """Go on with the group's unfinished matches, whatever `game` says."""
    adult_plays: bool = False
    minutes: int = 30
    tables: int | None = None
    self_paced: bool | None = None
    """Left open, one table waits for the adult and several go on by themselves."""
    approve_first: bool = False
    hide_counts: bool = False


def unfinished_matches(group: Group) -> list[Match]:
    return list(group.matches.filter(finished=False).order_by("pk")[:MAX_TABLES])


@transaction.atomic
def open_room(group: Group, facilitator: Facilitator, plan: Plan) -> Room:
    """Raises `Refused` if the people do not fit the tables."""
    # Archiving and erasing take the same lock.
    if Group.objects.select_for_update().get(pk=group.pk).archived_at:
        raise Refused("This group is archived. Bring it back to start a session.")
    people: list[Child | Facilitator] = [*plan.children, *[facilitator] * plan.adult_plays]
    carried = unfinished_matches(group) if plan.carry_on else []
    group.matches.exclude(pk__in=[match.pk for match in carried]).update(finished=True)
    tables = len(carried) or plan.tables or seating.tables_for(len(people))
    row = Room.objects.create(
        session=open_session(group, facilitator, plan.children, plan.minutes),
        code=new_code(),
        game=carried[0].game if carried else plan.game,
        options=carried[0].options if carried else dict(plan.options),
        selection=plan.selection.to_json(),
        self_paced=tables > 1 if plan.self_paced is None else plan.self_paced,
        approve_first=plan.approve_first,
        hide_counts=plan.hide_counts,
    )
    room = load_room(row.pk)
    assert room is not None
    for index in range(tables):
        table = seating.add_table(room)
        if carried:
            table.row.match, table.play = carried[index], Play.of(carried[index])
    _seat_everybody(room, people)
    for table in room.tables.values():
        matches.follow_seats(room, table)
        table.row.save()
    return row


def _seat_everybody(room: LiveRoom, people: list[Child | Facilitator]) -> None:
    """Those with cards from last time go back to them, and the others fill the tables evenly."""
    newcomers = []
    for person in people:
        if table := seating.table_of_their_match(room, person):
            seating.seat_person(table, person)
        else:
            newcomers.append(person)
    for person in newcomers:
        seating.seat_person(seating.roomiest_table(room), person)
