"""Which answers a child has begun and not sent. It is stored, so a silent tablet is still named.

`Seat.unsent` maps each draft's name to how often the adult has asked for it. It holds no words.
"""

from sessions.live.models import Seat


def name_of(slug: str, way: str, response: int) -> str:
    return f"{slug} {way} {response}"


def add(seat: Seat, draft: str) -> None:
    _save(seat, {draft: 0} | seat.unsent)


def remove(seat: Seat, draft: str) -> None:
    _save(seat, {name: asked for name, asked in seat.unsent.items() if name != draft})


def ask_about(seat: Seat, *, again: bool) -> None:
    """Ask for each draft. Without `again`, only for those that were never asked for."""
    _save(seat, {name: asked + (again or not asked) for name, asked in seat.unsent.items()})


def links_with_drafts(seat: Seat) -> set[str]:
    """Return the slugs of the seat's present and former links that hold one."""
    return {name.split()[0] for name in seat.unsent}


def asked_for(seat: Seat) -> dict[str, int]:
    """Return how often the adult has asked for each draft, by its way and response."""
    return {name.split(maxsplit=1)[1]: asked for name, asked in seat.unsent.items() if asked}


def _save(seat: Seat, drafts: dict[str, int]) -> None:
    if drafts != seat.unsent:
        seat.unsent = drafts
        seat.save(update_fields=["unsent"])
