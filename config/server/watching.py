"""What a server tells whoever started it, and whatever runs beside it."""

from collections.abc import Callable
from dataclasses import dataclass

from django.dispatch import Signal


@dataclass(frozen=True)
class Status:
    link: str
    playing: bool


# Called once the server listens, with a way to ask how it is and a way to stop it.
Watcher = Callable[[Callable[[], Status], Callable[[], None]], None]

# Sent when the server has stopped listening.
stopped = Signal()
