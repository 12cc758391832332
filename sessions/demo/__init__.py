"""Made-up data for `circledeck demo`."""

import secrets
from dataclasses import dataclass

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.options import clean_options
from games.registry import GAMES
from questions.selection import default_selection
from sessions.demo.caseload import CHILDREN, add_children, add_minutes_and_reviews
from sessions.demo.history import add_past_sessions
from sessions.demo.ratings import add_ratings
from sessions.live.actors import Identity
from sessions.live.gate import Gate
from sessions.live.models import Device, Room, Seat, Step
from sessions.live.opening import SessionSetUp, open_room
from sessions.plans.schedule import open_weeks
from sessions.roster.models import Group
from sessions.staff import time_zones
from sessions.staff.accounts import create_facilitator
from sessions.staff.models import DEMO_EMAIL, Facilitator, School

USERNAME = "demo"


@dataclass(frozen=True)
class Screens:
    """The path of each screen of the open session."""

    facilitator: Facilitator
    seats: dict[str, str]
    table: str
    console: str
    group: int


def prepare(game_key: str) -> list[str]:
    """The lines to print, with `{base}` for the address."""
    screens = open_screens(game_key)
    return [
        f"sign in: {USERNAME} {password()}",
        *(f"seat {name}: {{base}}{path}" for name, path in screens.seats.items()),
        f"table: {{base}}{screens.table}",
        f"console: {{base}}{screens.console}",
    ]


@transaction.atomic
def open_screens(game_key: str) -> Screens:
    """A second run goes on where it was."""
    facilitator = Facilitator.objects.filter(username=USERNAME).first() or _first_run()
    running = Room.objects.filter(session__led_by=facilitator).exclude(code="").order_by("pk")
    room = running.first() or _open_session(facilitator, game_key)
    if not facilitator.check_password(password()):  # The folder, and so its key, may be new.
        facilitator.set_password(password())
        facilitator.save(update_fields=["password"])
    seats = Seat.objects.filter(table__room=room).exclude(child=None).order_by("pk")
    return Screens(
        facilitator,
        seats={str(seat.child): _link(room, seat=seat) for seat in seats},
        table=_link(room, table=room.tables.earliest("number")),
        console=reverse("live:console", args=[room.pk]),
        group=room.session.group_id,
    )


def password() -> str:
    """Made from the folder's secret key, so that it can be printed again without being stored."""
    return salted_hmac(__name__, USERNAME, algorithm="sha256").hexdigest()[:12]


def _first_run() -> Facilitator:
    facilitator, _ = create_facilitator(
        username=USERNAME,
        password=password(),
        name="Dana Demo",
        known_as="Ms. Dana",
        credentials="School Counselor",
        time_zone=time_zones.of_this_computer(),
        administrator=True,
    )
    facilitator.email = DEMO_EMAIL
    facilitator.save(update_fields=["email"])
    School(
        pk=1,
        name="Made-Up Elementary",
        concern_procedure="This is an example. Your school’s own steps go here, from Settings.\n"
        "1. Write down the child’s exact words.\n"
        "2. Tell the principal before the child goes home.",
        concern_phone="555-0100",
    ).save()
    with timezone.override(facilitator.time_zone):
        group = _new_group(facilitator)
        add_past_sessions(group, facilitator)
        add_ratings(group)
        add_minutes_and_reviews(group)
    return facilitator


def _new_group(facilitator: Facilitator) -> Group:
    group = Group.objects.create(
        name="Tuesday group", owner=facilitator, age_band=Group.AgeBand.YOUNGEST
    )
    add_children(group)
    return group


def _open_session(facilitator: Facilitator, game_key: str) -> Room:
    group = facilitator.owned_groups.filter(archived_at=None).order_by("pk").first()
    if group is None or len(group.current_children()) < 2:
        group = _new_group(facilitator)
    plan = SessionSetUp(
        children=group.current_children(),
        selection=default_selection(facilitator),
        game=game_key,
        options=clean_options(GAMES[game_key], len(CHILDREN), {}),
        self_paced=True,
        week=open_weeks([group]).first(),
    )
    room = open_room(group, facilitator, plan)
    console = Identity(room.pk, facilitator_id=facilitator.pk)
    Gate().act(console, {"id": secrets.token_hex(8), "do": "step", "step": Step.PLAY.value})
    return room


def _link(room: Room, **place: object) -> str:
    device = room.devices.filter(own="", **place).order_by("pk").first()
    device = device or Device.objects.create(room=room, badge=room.devices.count(), **place)
    return device.get_absolute_url()
