"""The pages that a tablet sees before it has a link, and after."""

import secrets
from collections.abc import Callable
from functools import partial

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _

from sessions.live.actors import Identity
from sessions.live.codes import LENGTH, member_on, tidy_code
from sessions.live.models import Device, Room
from sessions.live.push.hub import hub
from sessions.live.push.messages import Message
from sessions.staff import throttle
from sessions.staff.guards import for_tablets

# A whole school shares one address, so there is room for a class of slow typists.
WRONG_CODES, WITHIN_SECONDS = 200, 300
LINK_COOKIE = "circledeck_link"


def in_browser_language(request: HttpRequest) -> translation.override:
    """Until a tablet has a seat, nothing says whose it is."""
    asked = request.GET.get("lang", "")
    return translation.override(
        asked if asked in ("en", "es") else translation.get_language_from_request(request)
    )


@for_tablets
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    with in_browser_language(request):
        if request.method != "POST":
            return _join_page(request, code)
        code = request.POST.get("code", "")[:40].replace("\0", "")
        bucket = f"join {throttle.client_address(request)}"
        if throttle.blocked(bucket, WRONG_CODES, WITHIN_SECONDS):
            return _join_page(request, code, _("Too many tries. Please wait five minutes."), 429)
        tidy = tidy_code(code)
        room = Room.objects.filter(code=tidy).first() if len(tidy) == LENGTH else None
        if room is None:
            throttle.record_failure(bucket)
            return _join_page(
                request, code, _("That code did not work, so check it and try again.")
            )
        return _knock(request, room, partial(_join_page, request, code))


@for_tablets
def join_with_card(request: HttpRequest, card: str) -> HttpResponse:
    """A card stands in for the code and for tapping a name, and for nothing more."""

    def page(error: str = "", status: int = 200) -> HttpResponse:
        context = {"error": error, "earlier": _earlier(request)}
        return render(request, "live/join_card.html", context, status=status)

    with in_browser_language(request):
        if request.method != "POST":
            return page()
        member = member_on(card)
        running = Room.objects.exclude(code="")
        room = running.filter(session__group=member.group_id).first() if member else None
        if member is None or room is None:
            return page(_("This card does not work right now. Ask your group leader for help."))
        return _knock(request, room, page, member.child_id)


def _knock(
    request: HttpRequest,
    room: Room,
    refuse: Callable[[str, int], HttpResponse],
    child_id: int | None = None,
) -> HttpResponse:
    token = _left_waiting(request, room)
    if not token:
        reply = _act(room, do="knock")
        if not reply["ok"]:
            message = reply.get("message") or _(
                "That code did not work, so check it and try again."
            )
            return refuse(message, 429)
        token = reply["token"]
    if child_id:
        _act(room, do="card", token=token, child=child_id)
    response = redirect("live:tablet", token)
    # Lets a child who closed the tab find their seat again. It opens nothing once the link dies.
    response.set_cookie(
        LINK_COOKIE,
        token,
        path="/join/",
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response


def _act(room: Room, **action: object) -> Message:
    return async_to_sync(hub.act)(Identity(room.pk), {"id": secrets.token_hex(8), **action})


def _left_waiting(request: HttpRequest, room: Room) -> str:
    """A tablet that went back, or scanned twice, asks as the same picture. Another tab does not."""
    device = _earlier(request)
    if device is None or device.room_id != room.pk or not device.is_waiting:
        return ""
    is_quiet = device.pk not in hub.presence and not device.has_just_knocked
    return device.token if is_quiet or "went_back" in request.POST else ""


def _earlier(request: HttpRequest) -> Device | None:
    token = request.COOKIES.get(LINK_COOKIE, "").replace("\0", "")
    return Device.objects.filter(token=token).first() if token else None


def _join_page(request: HttpRequest, code: str, error: str = "", status: int = 200) -> HttpResponse:
    context = {"code": code, "error": error, "earlier": _earlier(request)}
    return render(request, "live/join.html", context, status=status)


@for_tablets
def check(request: HttpRequest) -> HttpResponse:
    return render(request, "live/check.html")


@for_tablets
def goodbye(request: HttpRequest) -> HttpResponse:
    with in_browser_language(request):
        response = render(request, "live/goodbye.html")
    response.delete_cookie(LINK_COOKIE, path="/join/")
    return response
