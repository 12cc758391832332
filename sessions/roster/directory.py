"""Everybody in a facilitator's groups, read in one query."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from sessions.roster.avatars import group_looks
from sessions.roster.labels import labels
from sessions.roster.models import Child, Group, Membership
from sessions.staff.models import Facilitator


@dataclass(frozen=True)
class Member:
    child: Child
    group: Group
    label: str
    look: int
    left_at: datetime | None

    @property
    def has_left(self) -> bool:
        return self.left_at is not None

    @property
    def is_active(self) -> bool:
        return not self.has_left and not self.group.archived_at


class Directory:
    def __init__(self, groups: Iterable[Group]) -> None:
        self.groups = {group.pk: group for group in groups}
        memberships = Membership.objects.filter(group__in=self.groups).select_related("child")
        by_group = defaultdict(list)
        for membership in memberships.order_by("pk"):
            by_group[membership.group_id].append(membership)
        self._members = {pk: _members(group, by_group[pk]) for pk, group in self.groups.items()}

    @classmethod
    def of(cls, facilitator: Facilitator) -> "Directory":
        return cls(Group.objects.led_by(facilitator).order_by("name", "pk"))

    def members(self, group_id: int) -> list[Member]:
        return list(self._members[group_id].values())

    def current(self, group_id: int) -> list[Member]:
        return [member for member in self.members(group_id) if not member.has_left]

    def everyone(self) -> list[Member]:
        """A child who is in two groups comes twice."""
        return [member for members in self._members.values() for member in members.values()]

    def label(self, group_id: int, child_id: int | None) -> str:
        member = self._members[group_id].get(child_id or 0)
        return member.label if member else ""

    def child_choices(self) -> list[tuple[str, list[tuple[int, str]]]]:
        """For a select, under the name of each group."""
        return [
            (self.groups[pk].name, [(child, member.label) for child, member in members.items()])
            for pk, members in self._members.items()
            if members
        ]


def _members(group: Group, memberships: list[Membership]) -> dict[int, Member]:
    names = labels(membership.child for membership in memberships)
    looks = group_looks(membership.child for membership in memberships)
    return {
        m.child_id: Member(m.child, group, names[m.child_id], looks[m.child_id], m.left_at)
        for m in memberships
    }
