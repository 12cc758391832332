"""A running session, driven through the real gate without a server."""

import secrets
from datetime import timedelta

from django.db.models import F

from games.options import clean_options
from games.registry import GAMES
from questions.cards import Card
from questions.selection import Selection
from questions.services import create_deck
from sessions.live.actors import Identity
from sessions.live.gate import Gate
from sessions.live.models import Device, Match, Room, new_key
from sessions.live.opening import SessionSetUp, open_room
from sessions.live.screens.render import Renderer
from sessions.records.models import Response
from tests.games.positions import royal_rage
from tests.live.clients import TAKES_THE_GAME_ON, Shown

PLAIN_CARDS = [Card(f"What helps on day {n}?", topic="Calm") for n in range(1, 41)]

# Maya, Imani and Theo, in that order, can each play one card and then end their turn.
ONE_CARD_EACH = """
    deal: W W W 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9 9
    seat0: 8 8 1 | 9 | 9 | 9
    seat1: 8 8 3 | - | - | -
    seat2: 8 8 2 | - | - | -
"""


class Viewer(Shown):
    """One screen. It always shows the room as it is now."""

    def __init__(self, running, identity, link=""):
        self.running, self.identity = running, identity
        self.path = link or f"/console/{identity.room_id}/"

    @property
    def screen(self):
        return Renderer(self.running.room).screen(self.identity)

    @property
    def regions(self):
        return self.screen.regions

    def tap(self, control):
        return self.running.gate.act(self.identity, self.message_for(control)).reply

    def do(self, name, /, **details):
        return self.tap({"do": name, **details})

    def send(self, name, /, **details):
        """Exactly this, without looking at the screen first."""
        message = {"id": secrets.token_hex(8), "do": name, **details}
        return self.running.gate.act(self.identity, message).reply


class Running:
    """`Running(group, game="garbage", options={"size": 2}, self_paced=True).deal()`."""

    def __init__(self, group, game="royal-rage", options=None, cards=PLAIN_CARDS, **plan):
        plan.setdefault("children", group.current_children())
        if "selection" not in plan:
            plan["selection"] = Selection((create_deck(group.owner, "Ours", cards).pk,))
        options = clean_options(GAMES[game], 2, options or {})
        self.pk = open_room(group, group.owner, SessionSetUp(game=game, options=options, **plan)).pk
        self.gate = Gate()
        self.console = self.console_of(group.owner)

    @property
    def room(self):
        return self.gate.current(self.pk)

    @property
    def table(self):
        return next(iter(self.room.tables.values()))

    def console_of(self, facilitator, table_number=None):
        details = {"table_number": table_number, "origin": "http://localhost:8000"}
        return Viewer(self, Identity(self.pk, facilitator_id=facilitator.pk, **details))

    def seat_pk(self, name):
        room = self.room
        return next(seat.pk for seat in room.seats if room.name_of(seat) == name)

    def knock(self):
        key = new_key()
        assert Viewer(self, Identity(self.pk)).send("knock", key=key)["ok"]
        return self.viewer(Device.objects.get(key=key))

    def keep_knocking(self):
        """With no page open, a tablet that has knocked would count as gone after some seconds."""
        Device.objects.filter(room=self.pk).update(knocked_at=F("knocked_at") + timedelta(hours=1))
        return self._changed()

    def seat(self, name):
        """That person's tablet, let in on first use."""
        return self._tablet(seat=self.seat_pk(name))

    def table_screen(self, number=1):
        tables = self.room.tables.values()
        return self._tablet(table=next(t.row.pk for t in tables if t.row.number == number))

    def on_turn(self):
        return self.room.name_of(self.table.seat_of(self.table.play.turn))

    def deal(self):
        assert self.console.do("step", step="play")["ok"]
        return self

    def lay_out(self, position=None):
        """Puts a position from tests/games/positions.py on the first table."""
        position = position or royal_rage(ONE_CARD_EACH)
        return self.store_state(position.game.dump(position.state))

    def store_state(self, state):
        Match.objects.filter(pk=self.table.row.match_id).update(state=state)
        return self._changed()

    def play(self, *moves):
        for move in moves:
            reply = self.console.do("move", move=move)
            assert reply["ok"], reply
        return self

    def take_turn(self):
        """The next turn of ONE_CARD_EACH. Gives the id of the response that it raises."""
        return self.play("stash-0", "end").table.speaker.response.pk

    def ask(self, name, wording="How was lunch?"):
        """Gives the id of the response."""
        assert self.console.do("ask", seat=self.seat_pk(name), wording=wording)["ok"]
        return max(self.room.responses)

    def stored(self, response):
        return Response.objects.get(pk=response)

    def statuses(self):
        stored = Response.objects.filter(session=self.pk).order_by("pk")
        return [(each.child.name if each.child else None, each.status) for each in stored]

    def state(self):
        return Match.objects.get(pk=self.table.row.match_id).state

    def seating(self):
        room = self.room
        return [[room.name_of(seat) for seat in table.seats] for table in room.tables.values()]

    def players(self, number=1):
        """By seat number in the match. Those who sit out are in brackets."""
        room = self.room
        play = next(table.play for table in room.tables.values() if table.row.number == number)
        out = play.game.sitting_out(play.state)
        names = map(room.name_of, play.players)
        return [f"({name})" if n in out else name for n, name in enumerate(names)]

    def end(self):
        assert self.console.do("end")["ok"]

    def play_until(self, *phases):
        """Plays from the console, and gives the name of whoever is being asked, if anybody."""
        shown = Shown()  # The console would be rendered again for each thing that is read off it.
        shown.regions = self.console.regions
        while shown.phase not in phases:
            message = shown.message_for(shown.controls(*TAKES_THE_GAME_ON)[0])
            assert self.gate.act(self.console.identity, message).reply["ok"]
            shown.regions = self.console.regions
        prompt = self.table.speaker
        return self.room.name_of(prompt.seat) if prompt else None

    def _changed(self):
        Room.objects.filter(pk=self.pk).update(revision=F("revision") + 1)
        return self

    def _tablet(self, **place):
        if device := Device.objects.filter(room=self.pk, **place).first():
            return self.viewer(device)
        tablet = self.knock()
        assert self.console.do("let-in", device=tablet.identity.device_id, **place)["ok"]
        return tablet

    def viewer(self, device):
        identity = Identity(self.pk, slug=device.slug, device_id=device.pk)
        return Viewer(self, identity, device.get_absolute_url())


def children_named(group, *names):
    return [child for child in group.current_children() if child.name in names]
