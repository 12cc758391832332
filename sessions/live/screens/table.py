"""What every screen at a table shares: its players, its board and the question on show."""

import json
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString

from games.contract import Card, CardMoved
from sessions.live.language import language
from sessions.live.models import Prompt, Seat
from sessions.live.room import LiveRoom, LiveTable, Play
from sessions.live.screens.board import LOOKS, Board, PlayerTag
from sessions.live.screens.pieces import fresh, piece


class Marks(NamedTuple):
    """The attributes of the one element that stands for a table on a screen."""

    table: int
    version: int
    phase: str


class ShownTable:
    """One table at one moment, worked out once for all who watch it."""

    def __init__(self, room: LiveRoom, table: LiveTable) -> None:
        self.room, self.table, self.play = room, table, table.play
        self.phase = room.phase(table)
        self.marks = Marks(table.row.pk, table.row.version, self.phase)
        self.players = self._players(table.play) if table.play else ()
        self.turn = table.play.turn if table.play else None
        self._stage_starts: dict[tuple[str, str], str] = {}
        if play := table.play:
            state = play.game.load(table.row.round_end) if self.phase == "round" else play.state
            self.view = play.game.view(state)

    def _players(self, play: Play) -> tuple[PlayerTag, ...]:
        seats = {seat.person: seat for seat in self.table.seats}
        spare_looks = sorted(set(range(LOOKS)) - {seat.look for seat in self.table.seats})
        tags = []
        for player in play.players:
            seat = seats.get(player.person)
            look = seat.look if seat else spare_looks.pop() if spare_looks else 0
            away = seat is None or bool(seat.away)
            tags.append(PlayerTag(player.number, self.room.name_of(player), look, away))
        return tuple(tags)

    def tag_of(self, seat: Seat) -> PlayerTag:
        return PlayerTag(seat.pk, self.room.name_of(seat), seat.look)

    @property
    def winners(self) -> tuple[PlayerTag, ...]:
        numbers = self.play.game.winners(self.play.state) if self.play else ()
        return tuple(self.players[number] for number in numbers)

    @property
    def won_together(self) -> bool:
        winners = self.winners
        return len(winners) > 1 and all(each in winners or each.away for each in self.players)

    def board(self, screen: Literal["seat", "table", "console"], seat: Seat | None = None) -> str:
        if self.play is None:
            return ""
        me = self.play.number_of(seat) if seat else None
        playing = seat or self.table.seat_of(self.turn)
        child = playing.child if playing and screen != "console" else None
        may_tap = self.phase == "play" and self.turn is not None
        board = Board(
            view=self.view,
            players=self.players,
            screen="table" if screen == "seat" and me is None else screen,
            me=me,
            turn=self.turn,
            can_play=may_tap and (seat is None or me == self.turn),
            picked=self.table.row.picked,
            hints=child.hints if child else True,
            hide_counts=self.room.row.hide_counts and screen != "console",
        )
        name = "round_end" if self.phase == "round" else "board"
        return fresh(f"games/{self.play.game.key}/{name}.html", board=board)

    def stage(self, phase: str, content: str) -> SafeString:
        """The region that stands for the table. Every move makes a new one for every screen."""
        key = phase, language()
        if key not in self._stage_starts:
            self._stage_starts[key] = fresh(
                "live/stage_start.html",
                table=str(self.marks.table),
                version=str(self.marks.version),
                phase=phase,
                moved=json.dumps(self.table.row.moved),
                last_move=self._last_move() if phase == "play" else "",
            )
        return SafeString(f"{self._stage_starts[key]}{content}</section>")

    def _last_move(self) -> str:
        """For a screen reader: the first card that moved. The rest follows from it."""
        if self.play is None or not self.table.row.moved:
            return ""
        seat, card, source, target = self.table.row.moved[0]
        event = CardMoved(seat, card, source, target)
        name = self.players[seat].name
        return piece(f"games/{self.play.game.key}/moved.html", event=event, name=name)


class QuestionCard(NamedTuple):
    """A question as children see it. It has no field for an answer or the follow-up."""

    response: int
    language: str
    text: str
    topic: str
    starter: str
    choices: tuple[str, ...]
    scale: bool
    card: Card | None

    @property
    def length(self) -> str:
        size = len(self.text) + sum(map(len, self.choices))
        return "long" if size > 190 else "medium" if size > 100 else "short"


def question_card(prompt: Prompt, spoken: str) -> QuestionCard:
    response, extras = prompt.response, prompt.extras
    spanish = spoken == "es" and bool(response.wording_es)
    return QuestionCard(
        response=response.pk,
        language="es" if spanish else "en",
        text=response.wording_es if spanish else response.wording,
        topic=(spanish and extras["topic_es"]) or response.topic,
        starter=extras["starter_es" if spanish else "starter"],
        choices=tuple((spanish and extras["choices_es"]) or extras["choices"]),
        scale=extras["scale"],
        card=prompt.card,
    )
