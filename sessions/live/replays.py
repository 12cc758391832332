"""A sealed message counts once, and only soon after it was sent.

It repeats the time that the server last gave its sender, so no tablet's clock plays a part.
"""

import time
from collections import defaultdict

from sessions.live.push.messages import clock

FRESH_FOR_MS = 30_000


class Replays:
    """The nonces of the messages that are still fresh. It belongs to the event loop."""

    def __init__(self) -> None:
        self._by_period: dict[int, set[bytes]] = defaultdict(set)
        self._began = time.monotonic()

    def admit(self, nonce: bytes, dated: int) -> bool:
        """Remember a message. Return False if it was seen before, or is too old to tell."""
        now, remembers_for = clock(), (time.monotonic() - self._began) * 1000
        # Another server's clock may be a little ahead.
        if not -FRESH_FOR_MS <= now - dated <= min(FRESH_FOR_MS, remembers_for):
            return False
        for period in [each for each in self._by_period if each < now // FRESH_FOR_MS - 1]:
            del self._by_period[period]
        seen = self._by_period[dated // FRESH_FOR_MS]
        is_new = nonce not in seen
        seen.add(nonce)
        return is_new
