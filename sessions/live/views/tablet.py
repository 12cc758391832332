"""A tablet's link: its page, and the plain requests behind it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.registry import GAMES
from sessions.live.actions.base import MAX_WORDS
from sessions.live.identities import identity_of_dead_link, identity_of_link
from sessions.live.push.hub import hub
from sessions.live.push.messages import clock, screen_message
from sessions.live.screens.render import Gone, Screen
from sessions.live.views.joining import in_browser_language
from sessions.live.views.plain_requests import act_response, poll_response
from sessions.records import drawings
from sessions.staff.guards import for_tablets

COLOR_NAMES = (_("black"), _("red"), _("orange"), _("green"), _("blue"), _("purple"))


@for_tablets
@require_safe
async def page(request: HttpRequest, token: str) -> HttpResponse:
    identity = await hub.run(identity_of_link, token)
    shown = await hub.look(identity) if identity else None
    if identity is None or not isinstance(shown, Screen):
        with in_browser_language(request):
            return render(request, "live/dead_link.html", status=404)
    context = {
        "screen": shown,
        "room_id": identity.room_id,
        "clock": clock(),
        "games": GAMES,
        "max_words": MAX_WORDS,
        "drawings": drawings,
        "crayons": zip(drawings.COLORS, COLOR_NAMES, strict=True),
    }
    with translation.override(str(shown.frame["language"])):
        return render(request, "live/tablet/page.html", context)


@for_tablets
@require_safe
async def screen(request: HttpRequest, token: str) -> HttpResponse:
    identity = await hub.run(identity_of_link, token)
    if identity is None:
        return _dead_link()
    hub.writing.note(identity.device_id, request.GET.get("writing") == "true")
    return poll_response(request, await hub.look(identity))


@for_tablets
@csrf_exempt  # The link is the secret, and no cookie counts.
@require_POST
async def act(request: HttpRequest, token: str) -> HttpResponse:
    identity = await hub.run(identity_of_link, token)
    if identity:
        return await act_response(request, identity)
    late = await hub.run(identity_of_dead_link, token)
    return await act_response(request, late) if late else _dead_link()


def _dead_link() -> JsonResponse:
    return JsonResponse(screen_message(Gone(reverse("live:goodbye"))), status=404)
