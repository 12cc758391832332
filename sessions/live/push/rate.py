import time
from collections.abc import Hashable

BURST = 200
PER_SECOND = 20


class RateLimit:
    """How many actions one screen may send: far more than fingers can, far fewer than a loop."""

    def __init__(self) -> None:
        self._rested_at: dict[Hashable, float] = {}

    def allows(self, sender: Hashable) -> bool:
        now = time.monotonic()
        rested_at = max(now, self._rested_at.get(sender, now)) + 1 / PER_SECOND
        if rested_at - now > BURST / PER_SECOND:
            return False
        self._rested_at[sender] = rested_at
        return True

    def forget_the_rested(self) -> None:
        now = time.monotonic()
        self._rested_at = {sender: at for sender, at in self._rested_at.items() if at > now}
