import time

SILENCE_SECONDS = 5


def still_fresh(heard_at: dict[int, float]) -> dict[int, float]:
    since = time.monotonic() - SILENCE_SECONDS
    return {pk: at for pk, at in heard_at.items() if at > since}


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
        """Note the devices that another process has heard from."""
        self._elsewhere.update(dict.fromkeys(device_ids, time.monotonic()))

    def heard_here(self) -> list[int]:
        """Return the devices that this process heard lately, and forget the quiet ones."""
        self._here, self._elsewhere = still_fresh(self._here), still_fresh(self._elsewhere)
        return list(self._here)
