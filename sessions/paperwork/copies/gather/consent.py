"""What a records request says of consent."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Min, QuerySet

from sessions.records.blocks import Block, Kind
from sessions.records.phrasing import day
from sessions.roster.models import Child, Group, Membership


def consent_blocks(child: Child, groups: QuerySet[Group]) -> Iterator[Block]:
    """Yield the family's answer for each of these groups, also for one that the child has left.

    Groups are told apart by when they began, because a group's name may name another child.
    """
    theirs = child.memberships.filter(group__in=groups).select_related("group").order_by("pk")
    memberships: QuerySet[Any] = theirs.annotate(first_met=Min("group__sessions__started_at"))
    for each in memberships:
        which = f"for the group set up on {day(each.group.created_at)}"
        if each.first_met:
            which = f"for the group that first met on {day(each.first_met)}"
        aside = which if len(memberships) > 1 else ""
        yield Block(Kind.FACT, "Consent", each.get_consent_display(), aside)
        yield Block(
            Kind.DETAIL,
            "Consent by",
            each.consent_by,
            source=f"consent-by-{each.pk}",
            names_an_adult=True,
        )
        yield Block(Kind.FACT, "Consent on", day(each.consent_on) if each.consent_on else "")
        yield Block(Kind.FACT, "Their words", _words(each))


def _words(membership: Membership) -> str:
    if membership.words_may_be_recorded:
        return "May be recorded"
    return "May not be recorded" + ("" if membership.refuses_words else " until the slip is back")
