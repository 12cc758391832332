"""Uncovering a private hand on a shared screen. Every new version of the table covers it again."""

from functools import wraps

from sessions.live.actions.base import ActionRequest, Handler, action, found
from sessions.live.actors import Role
from sessions.live.errors import ActionIgnored


@action("uncover", Role.TABLE, Role.CONSOLE, versioned=True)
def uncover(request: ActionRequest) -> None:
    """Show the hand on turn on the screen that was tapped, and on no other."""
    room, table = request.room, request.table
    play = found(table.play)
    seat = found(table.seat_of(play.turn))
    if not play.game.has_hands or room.phase(table) != "play" or room.has_tablet(seat):
        raise ActionIgnored("No hand is covered on this screen.")
    table.raise_version()
    table.row.uncovered_on = str(request.actor)


def leaves_hand_uncovered(handler: Handler) -> Handler:
    """Keep the hand on show through a player's own tap, unless that ends their turn."""

    @wraps(handler)
    def handle(request: ActionRequest) -> None:
        row, match = request.table.row, found(request.table.play).match
        screen, turns = row.uncovered_on, match.turns
        handler(request)
        if match.turns == turns:
            row.uncovered_on = screen

    return handle
