"""What to say of consent before a session starts."""

from collections.abc import Iterable
from typing import NamedTuple

from sessions.records.missed import MakeUp
from sessions.roster.directory import Directory, Member
from sessions.roster.models import Consent, Group
from sessions.staff.access_log import log_access
from sessions.staff.models import Access, Facilitator


class ConsentGaps(NamedTuple):
    """The labels of children whose consent is missing, awaited or declined, by child id."""

    missing: dict[int, str]
    awaited: dict[int, str]
    declined: dict[int, str]

    @property
    def children(self) -> set[int]:
        return {*self.missing, *self.awaited, *self.declined}


def consent_gaps(members: Iterable[Member]) -> ConsentGaps:
    gaps = ConsentGaps({}, {}, {})
    lists: dict[str, dict[int, str]] = {
        Consent.NOT_SENT: gaps.missing,
        Consent.SENT: gaps.awaited,
        Consent.DECLINED: gaps.declined,
    }
    for member in members:
        if member.membership.consent in lists:
            lists[member.membership.consent][member.child.pk] = member.label
    return gaps


def consent_notice(reader: Facilitator, group: Group, make_up: MakeUp | None) -> ConsentGaps:
    """Return the consent gaps of the expected children, and log that they were shown."""
    members = Directory([group]).current(group.pk)
    gaps = consent_gaps(each for each in members if not make_up or each.child in make_up.children)
    log_access(reader, Access.Kind.VIEWED, gaps.children, "consent", group.pk)
    return gaps
