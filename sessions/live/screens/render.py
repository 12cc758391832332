"""The one renderer. First load, push, reconnect and polling all show what it gives."""

from collections.abc import Collection, Container
from dataclasses import dataclass, field, replace

from django.urls import reverse
from django.utils import translation

from sessions.live.actors import Actor, Identity, Role, actor_for
from sessions.live.room import LiveRoom, LiveTable
from sessions.live.screens.aside import aside
from sessions.live.screens.console import console_regions, console_stage
from sessions.live.screens.table import ShownTable
from sessions.live.screens.tablet import (
    board_stage,
    is_oldest,
    readers,
    tablet_regions,
    waiting_regions,
    wants_larger_text,
)


@dataclass(frozen=True)
class Screen:
    revision: int
    regions: dict[str, str]
    """Each region's element, by its id."""
    frame: dict[str, str | bool] = field(default_factory=dict)
    """What the page around the regions is made from. When it changes, the page loads again."""

    @property
    def frame_key(self) -> str:
        return "|".join(map(str, self.frame.values()))


@dataclass(frozen=True)
class Gone:
    """This viewer has nothing more to see here."""

    go_to: str
    session_ended: bool = False


class Renderer:
    """Renders any number of screens of one room at one revision."""

    def __init__(
        self, room: LiveRoom | None, online: Container[int] = (), writing: Container[int] = ()
    ) -> None:
        self._room, self._online, self._writing = room, online, writing
        self._shown_tables: dict[int, ShownTable] = {}

    def screen(self, identity: Identity) -> Screen | Gone:
        room = self._room
        actor = actor_for(room, identity) if room else None
        if room is None or actor is None:
            ended = room is None or room.has_ended
            return Gone(
                reverse("live:goodbye") if identity.slug else "/", ended and bool(identity.slug)
            )
        if room.has_ended:
            return Gone(reverse("paperwork:after-session", args=[room.row.pk]), session_ended=True)
        with translation.override(actor.language):
            return self._screen(room, identity, actor)

    def after_move(
        self, last: Screen, identity: Identity, table_id: int, only_the_board: Collection[Role]
    ) -> Screen | Gone:
        """A screen that was up to date keeps the regions that the move cannot have changed."""
        room = self._room
        actor = actor_for(room, identity) if room else None
        if room is None or actor is None or last.revision != room.row.revision - 1:
            return self.screen(identity)
        if actor.table and actor.table.row.pk != table_id:
            # A computer that is handed over has a sign for the whole room.
            regions = last.regions | {"aside": aside(room, actor)} if actor.is_handed_over else None
            return replace(last, revision=room.row.revision, regions=regions or last.regions)
        if actor.role not in only_the_board or (actor.facilitator and len(room.tables) > 1):
            return self.screen(identity)
        with translation.override(actor.language):
            shown = self._shown_table(room, room.tables[table_id], actor)
            stage = board_stage(shown, actor) if actor.table else console_stage(shown)
        return Screen(room.row.revision, last.regions | {"stage": stage}, last.frame)

    def _screen(self, room: LiveRoom, identity: Identity, actor: Actor) -> Screen:
        if actor.facilitator:
            shown_tables = [self._shown_table(room, table, actor) for table in room.tables.values()]
            regions = console_regions(
                shown_tables, identity, actor.facilitator, self._online, self._writing
            )
            return Screen(room.row.revision, regions)
        assert actor.device is not None
        if actor.table:
            regions = tablet_regions(self._shown_table(room, actor.table, actor), actor)
            regions["aside"] = aside(room, actor)
        else:
            regions = waiting_regions(room, actor.device)
        frame: dict[str, str | bool] = {
            "role": actor.role.value,
            "language": actor.language,
            "larger_text": wants_larger_text(actor),
            "oldest": is_oldest(room),
            "own": actor.device.own,
            "readers": readers(room) if actor.seat else "",
        }
        return Screen(room.row.revision, regions, frame)

    def _shown_table(self, room: LiveRoom, table: LiveTable, actor: Actor) -> ShownTable:
        if table.row.uncovered_on == str(actor):
            return ShownTable(room, table, uncovered=True)
        if table.row.pk not in self._shown_tables:
            self._shown_tables[table.row.pk] = ShownTable(room, table)
        return self._shown_tables[table.row.pk]
