"""From what a request carries to who is asking."""

from django.http import QueryDict

from sessions.live.actors import Identity
from sessions.live.models import MAX_TABLES, DeadLink, Device
from sessions.staff.models import StaffRequest


def identity_of_link(token: str) -> Identity | None:
    found = Device.objects.filter(token=token).values_list("room_id", "pk").first()
    return Identity(found[0], token=token, device_id=found[1]) if found else None


def identity_of_dead_link(token: str) -> Identity | None:
    links = DeadLink.objects.recent().filter(token=token)
    room_id = links.values_list("seat__table__room", flat=True).first()
    return Identity(room_id, token=token) if room_id else None


def identity_of_console(request: StaffRequest, room_id: int) -> Identity:
    return Identity(
        room_id,
        facilitator_id=request.user.pk,
        sign_in=request.session.session_key or "",
        table_number=table_number_in(request.GET),
        origin=f"{request.scheme}://{request.get_host()}",
    )


def table_number_in(query: QueryDict) -> int | None:
    return next((n for n in range(1, MAX_TABLES + 1) if query.get("table") == str(n)), None)
