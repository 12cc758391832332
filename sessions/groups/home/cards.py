"""What Home and a group's page say of each group."""

from dataclasses import dataclass

from sessions.groups.home.consent import ConsentGaps, consent_gaps
from sessions.plans.models import Week
from sessions.plans.schedule import Outlook, outlooks
from sessions.records.models import Session
from sessions.roster.directory import Directory, Member
from sessions.roster.models import Group


@dataclass(frozen=True)
class GroupCard:
    group: Group
    members: list[Member]
    running: Session | None
    outlook: Outlook

    @property
    def week_to_start(self) -> Week | None:
        is_meeting = self.running and not self.running.is_from_an_earlier_day
        week = self.outlook.next
        return week if week and week.is_today and self.members and not is_meeting else None

    @property
    def consent(self) -> ConsentGaps:
        return consent_gaps(self.members)


def group_cards(directory: Directory) -> list[GroupCard]:
    """Return a card for each group. An archived group's shows no plan."""
    groups = directory.groups
    plans = outlooks([group for group in groups.values() if not group.archived_at])
    sessions = Session.objects.filter(group__in=groups, ended_at=None).select_related("group")
    running = {session.group_id: session for session in sessions}
    return [
        GroupCard(group, directory.current(pk), running.get(pk), plans.get(pk, Outlook()))
        for pk, group in groups.items()
    ]
