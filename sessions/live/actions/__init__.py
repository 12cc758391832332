"""Everything that a screen can ask for. Importing a module registers its actions."""

from sessions.live.actions import answers, asking, devices, flow, noting, people, play
from sessions.live.actions.base import RULES, Call

__all__ = ["RULES", "Call", "answers", "asking", "devices", "flow", "noting", "people", "play"]
