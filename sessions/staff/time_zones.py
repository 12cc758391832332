import zoneinfo
from functools import cache


@cache
def choices() -> list[tuple[str, str]]:
    """Old names stay in, because browsers still report some, such as Asia/Calcutta."""
    names = zoneinfo.available_timezones() - {"localtime", "Factory"}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


def known_or_utc(name: str) -> str:
    return name if name in dict(choices()) else "UTC"
