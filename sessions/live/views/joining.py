"""The pages that a tablet sees before it has a link, and after."""

import secrets

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _

from sessions.live.actors import Identity
from sessions.live.codes import LENGTH, tidy_code
from sessions.live.models import Device, Room
from sessions.live.push.hub import hub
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
        knock = {"do": "knock", "id": secrets.token_hex(8)}
        reply = async_to_sync(hub.act)(Identity(room.pk), knock)
        if not reply["ok"]:
            return _join_page(request, code, reply.get("message") or reply["ignored"], 429)
    response = redirect("live:tablet", reply["token"])
    # Lets a child who closed the tab find their seat again. It opens nothing once the link dies.
    response.set_cookie(
        LINK_COOKIE,
        reply["token"],
        path="/join/",
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response


def _join_page(request: HttpRequest, code: str, error: str = "", status: int = 200) -> HttpResponse:
    token = request.COOKIES.get(LINK_COOKIE, "").replace("\0", "")
    earlier = Device.objects.filter(token=token).first() if token else None
    context = {"code": code, "error": error, "earlier": earlier}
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
