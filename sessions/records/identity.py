"""Which child a page is about, for the pages on which taking one Sam for another does harm."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max

from sessions.roster.directory import Directory, Member
from sessions.roster.models import Child
from sessions.staff.models import Facilitator


@dataclass(frozen=True)
class Identity:
    memberships: list[Member]
    last_came: datetime | None
    has_namesake: bool

    @property
    def label(self) -> str:
        """With a number, if any of their groups gives them one."""
        return max((member.label for member in self.memberships), key=len)


def identify(child: Child, facilitator: Facilitator) -> Identity:
    directory = Directory.of(facilitator)
    everyone, name = directory.everyone(), child.name.casefold()
    came = child.attendance.came().filter(session__group__in=directory.groups)
    return Identity(
        memberships=[member for member in everyone if member.child == child],
        last_came=came.aggregate(last=Max("session__started_at"))["last"],
        has_namesake=any(m.child != child and m.child.name.casefold() == name for m in everyone),
    )
