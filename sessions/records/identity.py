"""Which child a page is about, for the pages on which taking one Sam for another does harm."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max

from sessions.roster.access import children_of, groups_with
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
    directory = Directory(groups_with(facilitator, child).order_by("name", "pk"))
    others = children_of(facilitator).exclude(pk=child.pk).values_list("name", flat=True)
    came = child.attendance.came().filter(session__group__in=directory.groups)
    return Identity(
        memberships=directory.by_child[child.pk],
        last_came=came.aggregate(last=Max("session__started_at"))["last"],
        has_namesake=child.name.casefold() in map(str.casefold, others),
    )
