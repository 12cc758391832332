"""Every game that Circledeck offers, by key. The first is the default."""

from typing import Any

from games.circle.game import Circle
from games.color_match.game import ColorMatch
from games.contract import Game
from games.garbage.game import Garbage
from games.royal_rage.game import RoyalRage

GAMES: dict[str, Game[Any, Any]] = {
    RoyalRage.key: RoyalRage(),
    Garbage.key: Garbage(),
    ColorMatch.key: ColorMatch(),
    Circle.key: Circle(),
}
