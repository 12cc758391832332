"""How an action is declared, and how it reads what a browser sent."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from sessions.live.actors import Actor, Role
from sessions.live.errors import ActionIgnored, ActionRefused
from sessions.live.models import Seat
from sessions.live.room import LiveRoom, LiveTable
from sessions.records.models import Response
from sessions.staff.models import Facilitator

T = TypeVar("T")

MAX_WORDS = 4000
"""Characters in a typed answer or a quick note."""
MAX_SHARED_WORDS = 20_000
"""Characters in a jot or a concern's words, which gather what several people wrote."""


@dataclass
class ActionRequest:
    """One action on its way through the gate."""

    room: LiveRoom
    actor: Actor
    sent: Mapping[str, Any]
    reply: dict[str, Any] = field(default_factory=dict)
    undo_to: dict[str, Any] | None = None
    only_the_board: Collection[Role] = ()
    """The screens on which nothing else has changed, so that nothing else need be drawn."""

    @property
    def from_console(self) -> bool:
        return self.actor.role is Role.CONSOLE

    @property
    def facilitator(self) -> Facilitator:
        if self.actor.facilitator is None:
            raise ActionIgnored("Only the console can do that.")
        return self.actor.facilitator

    @property
    def table(self) -> LiveTable:
        """The table that the action names, or for a tablet always its own."""
        return self.actor.table or found(self.room.tables.get(self.number("table")))

    @property
    def seat(self) -> Seat:
        """The seat that the action names, or for a seat's tablet always its own."""
        return self.actor.seat or found(self.room.seat(self.number("seat")))

    @property
    def response(self) -> Response:
        return found(self.room.responses.get(self.number("response")))

    def has(self, name: str) -> bool:
        return self.sent.get(name) not in (None, "")

    def flag(self, name: str) -> bool:
        return self.sent.get(name) in (True, "true", "on")

    def number(self, name: str) -> int:
        value = self.sent.get(name)
        digits = str(value) if isinstance(value, int | str) else ""
        if not (digits.isascii() and digits.isdigit() and len(digits) < 18):
            raise ActionIgnored(f"“{name}” is not a number.")
        return int(digits)

    def one_of(self, name: str, allowed: Collection[str]) -> str:
        value = self.sent.get(name, "")
        if not isinstance(value, str) or value not in allowed:
            raise ActionIgnored(f"“{name}” is not one of the choices.")
        return value

    def text(self, name: str, limit: int = MAX_WORDS) -> str:
        value = self.sent.get(name, "")
        if not isinstance(value, str):
            raise ActionIgnored(f"“{name}” is not text.")
        if len(value) > limit:
            raise ActionRefused(
                _("That is too long. It can have up to %(limit)d characters.") % {"limit": limit}
            )
        # No database stores a NUL or half of an emoji.
        return value.replace("\0", "").encode(errors="replace").decode()


def found(thing: T | None) -> T:
    if thing is None:
        raise ActionIgnored("That is not part of this session.")
    return thing


Handler = Callable[[ActionRequest], None]


@dataclass(frozen=True)
class Rule:
    handler: Handler
    roles: frozenset[Role]
    versioned: bool
    after_end: bool


RULES: dict[str, Rule] = {}


def action(
    name: str, *roles: Role, versioned: bool = False, after_end: bool = False
) -> Callable[[Handler], Handler]:
    """Register a handler for an action and the roles that may send it.

    `versioned` actions count only on the table as the screen showed it.
    `after_end` actions carry words or records, which may arrive after the session ended.
    """

    def register(handler: Handler) -> Handler:
        RULES[name] = Rule(handler, frozenset(roles), versioned, after_end)
        return handler

    return register
