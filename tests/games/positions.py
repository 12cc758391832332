"""Positions drawn as text. The last card of a pile is its top, and `-` is an empty pile.

A seat's line may end in marks: `<turn`, `<out`, and in Garbage `<won` (the round), `<from3`
(its run starts at 3) and `<open` (it has not chosen a run).
"""

from games.contract import Outcome, QuestionDue
from games.options import clean_options
from games.registry import GAMES


class Table:
    """A game in play. It keeps the latest state and what the latest step reported."""

    def __init__(self, game, state):
        self.game, self.state, self.events = game, state, ()

    @classmethod
    def dealt(cls, key, players, seed=1, **options):
        return cls(GAMES[key], GAMES[key].setup(players, options, seed))

    @property
    def turn(self):
        return self.game.turn(self.state)

    @property
    def legal(self):
        return set(self.game.legal_moves(self.state))

    @property
    def asked(self):
        return [(due.seat, due.card) for due in self.events if isinstance(due, QuestionDue)]

    def play(self, *moves):
        for move in moves:
            self._take(self.game.apply(self.state, self.turn, move))
        return self

    def skip(self):
        return self._take(self.game.skip_turn(self.state))

    def sit_out(self, seat):
        return self._take(self.game.sit_out(self.state, seat))

    def come_back(self, seat):
        return self._take(self.game.come_back(self.state, seat))

    def add_player(self):
        return self._take(self.game.add_player(self.state))

    def _take(self, outcome):
        assert isinstance(outcome, Outcome), outcome
        self.state, self.events = outcome.state, outcome.events
        return self


def royal_rage(drawing, **options):
    """A seat is drawn as `stash | hand | hand | hand`."""
    named, seats = _read(drawing)
    piles = [[cards(pile) for pile in text.split("|")] for text, _ in seats]
    return _table(
        "royal-rage",
        seats,
        options,
        deal=cards(named.get("deal", "W W W 9 9 9 9 9 9 9 9 9")),
        stacks=[cards(pile) for pile in named.get("stacks", "-|-|-|-").split("|")],
        stashes=[seat[0] for seat in piles],
        hands=[seat[1:] for seat in piles],
        last_played=None,
    )


def garbage(drawing, **options):
    """A face-down card is drawn in brackets."""
    named, seats = _read(drawing)
    return _table(
        "garbage",
        seats,
        options,
        deck=cards(named.get("deck", "G G G G G G")),
        discard=cards(named.get("discard", "-")),
        held=next(iter(cards(named.get("held", "-"))), None),
        layouts=[spaces(text) for text, _ in seats],
        starts=[_start(marks) for _, marks in seats],
        round=1,
        round_winner=next(iter(_marked(seats, "won")), None),
    )


def cards(text):
    return tuple(int(word) if word.isdigit() else word for word in text.split() if word != "-")


def spaces(text):
    words = [word for word in text.split() if word != "-"]
    return tuple((cards(word.strip("[]"))[0], not word.startswith("[")) for word in words)


def _read(drawing):
    named, seats = {}, []
    for line in drawing.strip().splitlines():
        name, text = line.strip().split(":")
        if name.startswith("seat"):
            text, *marks = text.split("<")
            seats.append((text, [mark.strip() for mark in marks]))
        else:
            named[name] = text
    return named, seats


def _marked(seats, mark):
    return [seat for seat, (_, marks) in enumerate(seats) if mark in marks]


def _start(marks):
    if "open" in marks:
        return None
    return next((int(mark[4:]) for mark in marks if mark.startswith("from")), 1)


def _table(key, seats, options, **piles):
    game = GAMES[key]
    data = {
        "options": clean_options(game, len(seats), options),
        "seed": 1,
        "turn": next(iter(_marked(seats, "turn")), 0),
        "out": _marked(seats, "out"),
        "winners": [],
    }
    return Table(game, game.load(data | piles))
