"""Screens and actions over plain requests, for when a socket is blocked or has gone quiet."""

import hashlib
from typing import Literal

from django.http import HttpRequest, HttpResponse

from sessions.live.actors import Identity
from sessions.live.push.hub import hub
from sessions.live.push.messages import Message, clock, screen_message
from sessions.live.screens.render import Gone, Screen
from sessions.live.sealing import seal

BYTES = "application/octet-stream"


async def answer_poll(identity: Identity, have: object) -> Message:
    """`have` is the digest from the last answer. An unchanged screen is not sent again."""
    screen = await hub.look(identity)
    message = screen_message(screen)
    if isinstance(screen, Screen):
        shown = screen.frame_key + "".join(screen.regions.values())
        digest = hashlib.blake2b(shown.encode(), digest_size=12).hexdigest()
        message = {} if have == digest else message | {"digest": digest}
    return message | {"clock": clock()}


async def answer_action(identity: Identity, action: Message) -> Message:
    reply = await hub.act(identity, action)
    screen = await hub.look(identity)
    if identity.slug and isinstance(screen, Gone) and not (reply["ok"] or reply.get("retry")):
        # With no `ack`, the words stay for the tablet's last page, which reports them as lost.
        return screen_message(screen)
    return screen_message(screen) | reply | {"clock": clock()}


def bytes_in(request: HttpRequest) -> bytes:
    """Return the body, or nothing if it is a form's, which middleware may have used up."""
    return request.body if request.content_type == BYTES else b""


def sealed_response(message: Message, key: str) -> HttpResponse:
    return HttpResponse(seal(message, key), content_type=BYTES)


def refusal(why: Literal["unreadable", "unknown"]) -> HttpResponse:
    """Refuse where there is no key to seal with. The header tells this from a proxy's error."""
    return HttpResponse(
        status=404 if why == "unknown" else 400, headers={"Circledeck-Refused": why}
    )
