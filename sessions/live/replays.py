"""A sealed message counts once, and only soon after it was sent."""

from collections import defaultdict

from sessions.live.push.messages import clock

FRESH_FOR_MS = 30_000


def is_late(sent_at: int) -> bool:
    """Whether this time is too far from the server's, in either direction."""
    return abs(clock() - sent_at) > FRESH_FOR_MS


class Replays:
    """The nonces of the messages that are not late yet. It belongs to the event loop."""

    def __init__(self) -> None:
        self._by_period: dict[int, set[bytes]] = defaultdict(set)

    def add(self, nonce: bytes, sent_at: int) -> bool:
        """Remember a message. Return False if it was seen before."""
        oldest = clock() // FRESH_FOR_MS - 2
        for period in [each for each in self._by_period if each < oldest]:
            del self._by_period[period]
        seen = self._by_period[sent_at // FRESH_FOR_MS]
        is_new = nonce not in seen
        seen.add(nonce)
        return is_new
