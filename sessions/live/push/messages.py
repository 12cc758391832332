"""What goes over the wire, on a socket or by plain request. docs/architecture.md describes it."""

import json
import time
from typing import Any

from sessions.live.gate import ack_of
from sessions.live.screens.render import Gone, Screen

MAX_BYTES = 200_000
"""The size of a message to the server. The largest drawing is about half of it."""

Message = dict[str, Any]


def clock() -> int:
    """Screens stamp their taps by this clock, because a tablet's own may be wrong."""
    return int(time.time() * 1000)


def read_message(data: str | bytes) -> Message | None:
    if len(data) > MAX_BYTES:
        return None
    try:
        # Not orjson, which would refuse a whole answer for half an emoji at its end.
        sent = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return sent if isinstance(sent, dict) else None


def unreadable() -> Message:
    return {"ack": None, "ok": False, "message": "That message is damaged or too big to send."}


def stale() -> Message:
    """Give the server's time, with which a tablet can seal its message afresh."""
    return {"stale": True, "clock": clock()}


def too_fast(sent: Message) -> Message:
    """By `fault`, a child's page says the same in its own language."""
    message = "That was too many taps at once. Wait a moment."
    refusal = {"ok": False, "message": message, "fault": "too-fast", "retry": True}
    return {"ack": ack_of(sent), **refusal}


def screen_message(screen: Screen | Gone, known: dict[str, str] | None = None) -> Message:
    """Leaves out the regions that the viewer already has."""
    if isinstance(screen, Gone):
        return {"gone": screen.go_to, "ended": screen.session_ended}
    known = known or {}
    return {
        "revision": screen.revision,
        "frame": screen.frame_key,
        "regions": {name: html for name, html in screen.regions.items() if known.get(name) != html},
    }
