import zoneinfo
from datetime import UTC, datetime
from functools import cache
from pathlib import Path


@cache
def choices() -> list[tuple[str, str]]:
    """Old names stay in, because browsers still report some, such as Asia/Calcutta."""
    names = zoneinfo.available_timezones() - {"localtime", "Factory"}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


def known_or_utc(name: str) -> str:
    return name if name in dict(choices()) else "UTC"


def of_this_computer(link: Path = Path("/etc/localtime")) -> str:
    """For an account that no browser makes. Macs and Linux name their zone in a link."""
    if link.is_symlink():
        return known_or_utc(link.readlink().as_posix().rpartition("zoneinfo/")[2])
    # Windows has names of its own, so take any zone whose clocks agree all year.
    days = [datetime(datetime.now(UTC).year, month, 15, tzinfo=UTC) for month in range(1, 13)]
    offsets = [day.astimezone().utcoffset() for day in days]
    for name in ["UTC", *dict(choices())]:
        if [day.astimezone(zoneinfo.ZoneInfo(name)).utcoffset() for day in days] == offsets:
            return name
    return "UTC"
