"""What a game's board template is given. All of it is frozen, so that pieces can be cached."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

LOOKS = 8


class PlayerTag(NamedTuple):
    number: int
    name: str
    look: int
    """Picks a color and a shape: `<span class="token look-{{ look }}"></span>`."""
    away: bool = False


@dataclass(frozen=True)
class Board:
    view: Any
    players: tuple[PlayerTag, ...]
    screen: Literal["seat", "table", "console"]
    me: int | None = None
    turn: int | None = None
    can_play: bool = False
    picked: str = ""
    hints: bool = True
    hide_counts: bool = False

    @property
    def on_turn(self) -> PlayerTag | None:
        return None if self.turn is None else self.players[self.turn]

    @property
    def mine(self) -> PlayerTag | None:
        return None if self.me is None else self.players[self.me]

    @property
    def is_my_turn(self) -> bool:
        return self.me is not None and self.me == self.turn

    @property
    def is_watching(self) -> bool:
        """The viewer has cards of their own, and it is not their turn."""
        return self.me is not None and self.me != self.turn

    @property
    def my_cards(self) -> Any:
        """The viewer's part of `view.players`."""
        return None if self.me is None else self.view.players[self.me]
