import time

SILENCE_SECONDS = 5


class Presence:
    """The devices that have been heard from lately. It is too fleeting for the database."""

    def __init__(self) -> None:
        self._here: dict[int, float] = {}
        self._elsewhere: dict[int, float] = {}

    def __contains__(self, device_id: object) -> bool:
        if not isinstance(device_id, int):
            return False
        never = -float("inf")
        heard = max(self._here.get(device_id, never), self._elsewhere.get(device_id, never))
        return time.monotonic() - heard < SILENCE_SECONDS

    def hear(self, device_id: int | None) -> None:
        if device_id is not None:
            self._here[device_id] = time.monotonic()

    def note(self, device_id: int | None, is_there: bool) -> None:
        if is_there:
            self.hear(device_id)
        elif device_id is not None:
            self._here.pop(device_id, None)

    def hear_of(self, device_ids: list[int]) -> None:
        """From another process."""
        self._elsewhere.update(dict.fromkeys(device_ids, time.monotonic()))

    def heard_here(self) -> list[int]:
        """Also forgets those that have gone quiet."""
        since = time.monotonic() - SILENCE_SECONDS
        self._here = {pk: at for pk, at in self._here.items() if at > since}
        self._elsewhere = {pk: at for pk, at in self._elsewhere.items() if at > since}
        return list(self._here)
