"""The one gate that every action passes, whichever way it arrived."""

import logging
import time
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from django.db import DatabaseError, IntegrityError, connection, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from sessions.live.actions import RULES, Call
from sessions.live.actors import Identity, actor_for
from sessions.live.models import Action, Room
from sessions.live.refusals import Ignored, Refused
from sessions.live.room import LiveRoom, LiveTable, load_room

logger = logging.getLogger(__name__)

TAP_LIFETIME_MS = 5000
"""A tap that was stuck on the network for longer is not played late."""

applying: ContextVar[bool] = ContextVar("applying", default=False)


@dataclass(frozen=True)
class Result:
    reply: dict[str, Any]
    changed: bool = False
    only_table: int | None = None
    """Set when no other table's tablets have anything new to show."""


class Gate:
    """Keeps the rooms that are in use in memory. It belongs to one thread."""

    def __init__(self) -> None:
        self.rooms: dict[int, LiveRoom] = {}

    def current(self, pk: int) -> LiveRoom | None:
        room = self.rooms.get(pk)
        if room and Room.objects.filter(pk=pk, revision=room.row.revision).exists():
            return room
        return self._load(pk)

    def act(self, identity: Identity, sent: Mapping[str, Any]) -> Result:
        """Everything is on disk when this returns, or nothing has changed."""
        reply: dict[str, Any] = {"ack": sent.get("id"), "ok": False}
        was_applying = applying.set(True)
        try:
            with transaction.atomic():
                call, table = self._apply(identity, sent)
        except Refused as refusal:
            self.rooms.pop(identity.room_id, None)  # The handler may have changed it halfway.
            key = "ignored" if isinstance(refusal, Ignored) else "message"
            return Result(reply | {key: str(refusal)})
        except IntegrityError:
            self.rooms.pop(identity.room_id, None)
            return Result(reply | {"ignored": "That was done already."})
        except DatabaseError:
            self.rooms.pop(identity.room_id, None)
            logger.exception("An action could not be stored")
            connection.close()  # The next action starts on a fresh one.
            message = _("That could not be saved. The computer’s disk may be full.")
            return Result(reply | {"message": message, "retry": True})
        except BaseException:
            self.rooms.pop(identity.room_id, None)
            raise
        finally:
            applying.reset(was_applying)
        return Result(reply | call.reply | {"ok": True}, True, table.row.pk if table else None)

    def _apply(self, identity: Identity, sent: Mapping[str, Any]) -> tuple[Call, LiveTable | None]:
        key, name = sent.get("id"), sent.get("do")
        rule = RULES.get(name) if isinstance(name, str) else None
        if rule is None or not _is_key(key):
            raise Ignored("That is not an action.")
        room = self._lock(identity.room_id)
        actor = actor_for(room, identity)
        if actor is None or actor.role not in rule.roles:
            raise Ignored("This screen cannot do that.")
        call = Call(room, actor, sent)
        # A versioned action that was applied raised the version, so its retry is stale.
        if not rule.versioned and room.row.actions.filter(key=key).exists():
            return call, None
        if room.has_ended and not rule.after_end:
            raise Ignored("The session has ended.")
        if call.has("at") and time.time() * 1000 - call.number("at") > TAP_LIFETIME_MS:
            raise Ignored("That tap is too old.")
        table = call.table if rule.versioned else None
        if table and call.number("version") != table.row.version:
            raise Ignored("The table has moved on.")

        before = {pk: (each.row.version, each.row.undo_steps) for pk, each in room.tables.items()}
        with translation.override(actor.language):
            rule.handler(call)
        for pk, each in room.tables.items():
            if before.get(pk) != (each.row.version, each.row.undo_steps):
                each.row.save(force_update=True)
        Action.objects.create(
            room=room.row,
            key=str(key),
            name=str(name),
            actor=str(actor),
            table_number=table.row.number if table else None,
            version=table.row.version if table else None,
            before=call.undo_to,
        )
        return call, table

    def _lock(self, pk: int) -> LiveRoom:
        """Raising the revision takes the row's lock, and tells whether our copy is still good."""
        room = self.rooms.get(pk)
        while room is None or not _raise_revision(room.row):
            room = self._load(pk)
            if room is None:
                raise Ignored("There is no such session.")
        return room

    def _load(self, pk: int) -> LiveRoom | None:
        self.rooms.pop(pk, None)
        if room := load_room(pk):
            self.rooms[pk] = room
        return room


def _raise_revision(row: Room) -> bool:
    unchanged = Room.objects.filter(pk=row.pk, revision=row.revision)
    row.revision, row.touched_at = row.revision + 1, timezone.now()
    return bool(unchanged.update(revision=row.revision, touched_at=row.touched_at))


def _is_key(key: object) -> bool:
    return isinstance(key, str) and 0 < len(key) <= 40 and key.isascii() and key.isprintable()
