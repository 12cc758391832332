"""What a game's board template is given."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


class PlayerTag(NamedTuple):
    number: int
    name: str
    look: int
    """Their picture and color: `<span class="token look-{{ look }}"></span>`."""
    away: bool = False
    gone: bool = False
    """They have no seat here and will not come back to their cards, such as last week's guest."""


@dataclass(frozen=True)
class Board:
    view: Any
    """The game's view for this viewer."""
    players: tuple[PlayerTag, ...]
    screen: Literal["seat", "table", "console"]
    me: int | None = None
    turn: int | None = None
    can_play: bool = False
    covered: bool = False
    """The hand of the player on turn lies face down here until they tap, and is not in `view`."""
    picked: str = ""
    hints: bool = True
    hide_counts: bool = False

    @property
    def classes(self) -> str:
        return f"board on-{self.screen} seats-{len(self.shown)}" + " my-turn" * self.is_my_turn

    @property
    def shown(self) -> tuple[PlayerTag, ...]:
        return tuple(tag for tag in self.players if not tag.gone)

    @property
    def view_as_played(self) -> Any:
        """A game with `pickable` cards says what its view is like while one is picked up."""
        return self.view.with_picked(self.picked) if self.picked else self.view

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

    @property
    def everyone(self) -> list[tuple[PlayerTag, Any, bool]]:
        """Each player, their part of the view, and whether the viewer is told how they stand."""
        return [
            (tag, player, tag.number == self.me or not self.hide_counts)
            for tag, player in zip(self.players, self.view.players, strict=True)
            if not tag.gone
        ]

    @property
    def others(self) -> list[tuple[PlayerTag, Any, bool]]:
        return [each for each in self.everyone if each[0].number != self.me]
