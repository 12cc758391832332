"""What goes over the wire, on a socket or by plain request. docs/live-play.md describes it."""

import json
import time
from typing import Any

from sessions.live.gate import ack_of
from sessions.live.screens.render import Gone, Screen

MAX_BYTES = 200_000
"""The size of a message to the server. The largest drawing is about half of it."""

Message = dict[str, Any]


def clock() -> int:
    """Return the time in milliseconds. Screens stamp their taps by it, not by their own."""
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
    """Return the refusal of a flood. By `fault`, a child's page words it in its own language."""
    message = "That was too many taps at once. Wait a moment."
    refusal = {"ok": False, "message": message, "fault": "too-fast", "retry": True}
    return {"ack": ack_of(sent), **refusal}


def screen_message(screen: Screen | Gone, known: dict[str, str] | None = None) -> Message:
    """Return a screen as a message, without the regions that the viewer already has."""
    if isinstance(screen, Gone):
        return {"gone": screen.go_to, "ended": screen.session_ended}
    known = known or {}
    return {
        "revision": screen.revision,
        "frame": screen.frame_key,
        "regions": {name: html for name, html in screen.regions.items() if known.get(name) != html},
    }
