"""Starting a session."""

import math
from dataclasses import dataclass, field

from django.db import transaction

from games.contract import MAX_PLAYERS, MIN_PLAYERS, Options
from questions.selection import Selection
from sessions.live import matches, seating
from sessions.live.closing import end_at_last_activity
from sessions.live.codes import new_code
from sessions.live.errors import ActionRefused
from sessions.live.models import MAX_TABLES, Match, Room
from sessions.live.room import Play, load_room
from sessions.live.seating import Person
from sessions.records.meeting import open_session
from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator


@dataclass(frozen=True)
class SessionSetUp:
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
def open_room(group: Group, facilitator: Facilitator, plan: SessionSetUp) -> Room:
    """Raises `ActionRefused` if the people do not fit the tables."""
    # Archiving and erasing take the same lock.
    if Group.objects.select_for_update().get(pk=group.pk).archived_at:
        raise ActionRefused("This group is archived. Bring it back to start a session.")
    running = group.sessions.filter(ended_at=None).first()
    if running and running.is_from_an_earlier_day:
        end_at_last_activity(running.pk)
    people: list[Person] = [*plan.children, *[facilitator] * plan.adult_plays]
    carried = _matches_to_carry_on(group, people) if plan.carry_on else []
    group.matches.exclude(pk__in=[play.match.pk for play in carried]).update(finished=True)
    newcomers = [person for person in people if not seating.their_match(carried, person)]
    wanted = plan.tables or seating.tables_for(len(people))
    tables = _tables_with(carried, len(newcomers), wanted) if carried else wanted
    row = Room.objects.create(
        session=open_session(group, facilitator, plan.children, planned_minutes=plan.minutes),
        code=new_code(),
        game=carried[0].match.game if carried else plan.game,
        options=carried[0].match.options if carried else dict(plan.options),
        selection=plan.selection.to_json(),
        self_paced=tables > 1 if plan.self_paced is None else plan.self_paced,
        approve_first=plan.approve_first,
        hide_counts=plan.hide_counts,
    )
    room = load_room(row.pk)
    assert room is not None
    for _number in range(tables):
        seating.add_table(room)
    for table, play in zip(room.tables.values(), carried, strict=False):
        table.row.match, table.play = play.match, play
        matches.record_activity(room, play.game)
    # Those with cards go first, so that the others can even out the tables.
    for person in sorted(people, key=newcomers.__contains__):
        seating.seat_person(seating.table_for(room, person), person)
    for table in room.tables.values():
        matches.follow_seats(room, table)
        table.row.save()
    return row


def _matches_to_carry_on(group: Group, people: list[Person]) -> list[Play]:
    """Those that two players have come back to. Failing that, one that a single player has."""
    plays = [Play.of(match) for match in unfinished_matches(group)]
    returns = [play for person in people if (play := seating.their_match(plays, person))]
    if not returns:
        raise ActionRefused(
            "Nobody who was in the unfinished game is here. Please pick a new game."
        )
    return [play for play in plays if returns.count(play) >= MIN_PLAYERS] or returns[:1]


def _tables_with(carried: list[Play], newcomers: int, wanted: int) -> int:
    """Children whose game ended last time get new tables, as long as nobody sits alone."""
    places = sum(MAX_PLAYERS - len(play.players) for play in carried)
    needed = math.ceil(max(0, newcomers - places) / MAX_PLAYERS)
    possible = min(newcomers // MIN_PLAYERS, MAX_TABLES - len(carried))
    if needed > possible:
        raise ActionRefused(
            "The unfinished game has no place for everybody. Please pick a new game."
        )
    return len(carried) + min(max(needed, wanted - len(carried)), possible)
