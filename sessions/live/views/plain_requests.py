"""Screens and actions over plain requests, for when a socket is blocked or has gone quiet."""

import hashlib

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, JsonResponse

from sessions.live.actors import Identity
from sessions.live.push.hub import hub
from sessions.live.push.messages import clock, read_action, screen_message, unreadable
from sessions.live.screens.render import Gone, Screen


def poll_response(request: HttpRequest, screen: Screen | Gone) -> JsonResponse:
    """`have` is the digest from the last answer. An unchanged screen is not sent again."""
    message = screen_message(screen)
    if isinstance(screen, Screen):
        shown = screen.frame_key + "".join(screen.regions.values())
        digest = hashlib.blake2b(shown.encode(), digest_size=12).hexdigest()
        message = {} if request.GET.get("have") == digest else message | {"digest": digest}
    return JsonResponse(message | {"clock": clock()})


async def act_response(request: HttpRequest, identity: Identity) -> JsonResponse:
    try:
        sent = read_action(request.body)
    except RequestDataTooBig:
        sent = None
    if sent is None:
        return JsonResponse(unreadable(), status=400)
    reply = await hub.act(identity, sent)
    screen = await hub.look(identity)
    if identity.token and isinstance(screen, Gone) and not (reply["ok"] or reply.get("retry")):
        # With no `ack`, the words stay for the tablet's last page, which reports them as lost.
        return JsonResponse(screen_message(screen), status=404)
    return JsonResponse(screen_message(screen) | reply | {"clock": clock()})
