"""What to say of consent before a session starts."""

from collections.abc import Iterable
from typing import NamedTuple

from sessions.records.missed import MakeUp
from sessions.roster.directory import Directory, Member
from sessions.roster.models import Child, Group
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, Facilitator


class ConsentGaps(NamedTuple):
    """The labels of children whose consent is missing or declined, by child id."""

    missing: dict[int, str]
    declined: dict[int, str]

    @property
    def children(self) -> set[int]:
        return {*self.missing, *self.declined}


def consent_gaps(members: Iterable[Member]) -> ConsentGaps:
    gaps = ConsentGaps({}, {})
    for member in members:
        if member.child.has_declined:
            gaps.declined[member.child.pk] = member.label
        elif member.child.consent != Child.Consent.GIVEN:
            gaps.missing[member.child.pk] = member.label
    return gaps


def consent_notice(reader: Facilitator, group: Group, make_up: MakeUp | None) -> ConsentGaps:
    """Return the consent gaps of the expected children, and log that they were shown."""
    members = Directory([group]).current(group.pk)
    gaps = consent_gaps(each for each in members if not make_up or each.child in make_up.children)
    log_access(reader, Access.Kind.VIEWED, gaps.children, "consent", group.pk)
    return gaps
