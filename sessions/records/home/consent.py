from collections.abc import Iterable
from dataclasses import dataclass

from sessions.roster.directory import Member
from sessions.roster.models import Child


@dataclass(frozen=True)
class ConsentGaps:
    """What to say before a session starts."""

    missing: list[str]
    declined: list[str]


def consent_gaps(members: Iterable[Member]) -> ConsentGaps:
    gaps = ConsentGaps([], [])
    for member in members:
        if member.child.consent == Child.Consent.DECLINED:
            gaps.declined.append(member.label)
        elif member.child.consent != Child.Consent.GIVEN:
            gaps.missing.append(member.label)
    return gaps
