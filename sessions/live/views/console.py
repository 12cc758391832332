"""The console's page, and the plain requests behind it."""

import secrets
from datetime import timedelta

from asgiref.sync import async_to_sync, sync_to_async
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.registry import GAMES
from sessions.live.access import get_room
from sessions.live.addresses import adapters
from sessions.live.identities import identity_of_console
from sessions.live.push.hub import hub
from sessions.live.push.messages import clock, read_message, unreadable
from sessions.live.screens.render import Gone
from sessions.live.views.plain_requests import answer_action, answer_poll
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, StaffRequest
from sessions.staff.sign_ins import sign_out


@require_safe
def page(request: StaffRequest, pk: int) -> HttpResponse:
    room, identity = get_room(request.user, pk), identity_of_console(request, pk)
    adapters.look_again().result()  # Here, where only this page waits for it.
    shown = async_to_sync(hub.look)(identity)
    if isinstance(shown, Gone):
        # A page rather than a redirect: this tab may still hold a jot that was never sent.
        return render(request, "live/console/ended.html", {"gone": shown, "clock": clock()})
    session = room.session
    children = session.attendance.values_list("child_id", flat=True)
    log_access(request.user, Access.Kind.VIEWED, children, "console", group_id=session.group_id)
    ends_at = session.started_at + timedelta(minutes=session.planned_minutes)
    context = {
        "screen": shown,
        "room": room,
        "clock": clock(),
        "games": GAMES,
        "ends_at": int(ends_at.timestamp() * 1000),
        "table_number": identity.table_number,
    }
    return render(request, "live/console/page.html", context)


@require_safe
async def screen(request: StaffRequest, pk: int) -> HttpResponse:
    await sync_to_async(get_room)(request.user, pk)
    identity = identity_of_console(request, pk)
    return JsonResponse(await answer_poll(identity, request.GET.get("have")))


@require_POST
async def act(request: StaffRequest, pk: int) -> HttpResponse:
    await sync_to_async(get_room)(request.user, pk)
    action = read_message(request.body)
    if action is None:
        return JsonResponse(unreadable(), status=400)
    return JsonResponse(await answer_action(identity_of_console(request, pk), action))


@require_POST
def open_table_screen(request: StaffRequest, pk: int) -> HttpResponse:
    """Handing the computer over signs out, so that no staff page is left to reach."""
    get_room(request.user, pk)
    hand_over = "hand_over" in request.POST
    action = {
        "do": "table-screen",
        "id": secrets.token_hex(8),
        "table": request.POST.get("table"),
        "hand_over": hand_over,
    }
    reply = async_to_sync(hub.act)(identity_of_console(request, pk), action)
    if not reply["ok"]:
        raise Http404
    if hand_over:
        sign_out(request)
    return redirect(reply["link"])
