"""Everybody in a facilitator's groups, read in one query when first asked for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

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
    membership: Membership

    @property
    def left_at(self) -> datetime | None:
        return self.membership.left_at

    @property
    def full_label(self) -> str:
        """For matching a paper to its child, where "Sam (2)" alone does not say which Sam."""
        is_numbered = self.label != self.child.name
        if is_numbered and self.child.legal_name not in ("", self.child.name):
            return f"{self.label}, {self.child.legal_name}"
        return self.label

    @property
    def has_left(self) -> bool:
        return self.left_at is not None

    @property
    def is_active(self) -> bool:
        return not self.has_left and not self.group.archived_at


class Directory:
    def __init__(self, groups: Iterable[Group]) -> None:
        self.groups = {group.pk: group for group in groups}

    @classmethod
    def of(cls, facilitator: Facilitator) -> "Directory":
        return cls(Group.objects.led_by(facilitator).order_by("name", "pk"))

    @cached_property
    def _members(self) -> dict[int, dict[int, Member]]:
        """By group, and then by child in order of joining."""
        by_group = defaultdict(list)
        rows = Membership.objects.filter(group__in=self.groups).select_related("child")
        for row in rows.order_by("pk"):
            by_group[row.group_id].append(row)
        members = {}
        for pk, group in self.groups.items():
            children = [row.child for row in by_group[pk]]
            names, looks = labels(children), group_looks(by_group[pk])
            members[pk] = {
                c.pk: Member(c, group, names[c.pk], looks[c.pk], row)
                for c, row in zip(children, by_group[pk], strict=True)
            }
        return members

    @cached_property
    def by_child(self) -> dict[int, list[Member]]:
        """Each child's places in these groups."""
        places: dict[int, list[Member]] = {}
        for member in self.everyone():
            places.setdefault(member.child.pk, []).append(member)
        return places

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
