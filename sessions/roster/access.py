"""Fetching a record and checking access are one call. A stranger's record is a 404."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from sessions.roster.models import Child, Group, Membership
from sessions.staff.models import Facilitator


def get_group(facilitator: Facilitator, pk: int) -> Group:
    return get_object_or_404(Group.objects.led_by(facilitator), pk=pk)


def children_of(facilitator: Facilitator) -> QuerySet[Child]:
    members = Membership.objects.filter(group__in=Group.objects.led_by(facilitator))
    return Child.objects.filter(pk__in=members.values("child"))


def get_child(facilitator: Facilitator, pk: int) -> Child:
    """The child only: their records are still to be narrowed to the facilitator's groups."""
    return get_object_or_404(children_of(facilitator), pk=pk)
