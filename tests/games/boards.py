"""Positions and boards for tests that draw a game without a session."""

from itertools import islice

from games.playout import play_out
from sessions.live.screens.board import Board, PlayerTag
from sessions.live.screens.templates import html

NAMES = ("Maya", "Theo", "Imani", "Luis", "Noor", "Sam", "Priya", "Jonas")


def steps_of(game, players, options, seed=0, limit=None):
    """The outcome of each move of a sensibly played game."""
    start = game.setup(players, options, seed)
    return [outcome for _, _, outcome in islice(play_out(game, start, game.suggest), limit)]


def board_of(game, state, viewer="player", names=NAMES, **settings):
    """`viewer` is the "player" on turn, a "watcher", the "table" screen or the "console"."""
    view, turn = game.view(state), game.turn(state)
    seats, out = len(view.players), game.sitting_out(state)
    me = {"player": turn or 0, "watcher": ((turn or 0) + 1) % seats}.get(viewer)
    holder = turn if me is None else me  # As when the player on turn has no tablet.
    return Board(
        view=view if holder is None else game.view_for(state, holder),
        players=tuple(PlayerTag(seat, names[seat], seat, seat in out) for seat in range(seats)),
        screen=viewer if me is None else "seat",
        me=me,
        turn=turn,
        can_play=turn is not None and viewer != "watcher",
        **settings,
    )


def draw(game, state, viewer="player", template="board", **settings):
    board = board_of(game, state, viewer, **settings)
    return html(f"games/{game.key}/{template}.jinja", board=board)
