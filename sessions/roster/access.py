"""Fetching a record and checking access are one call. A stranger's record is a 404."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from sessions.roster.models import Child, Goal, Group, GroupQuerySet, Membership
from sessions.staff.models import Facilitator


def get_group(facilitator: Facilitator, pk: int) -> Group:
    return get_object_or_404(Group.objects.led_by(facilitator), pk=pk)


def get_managed_group(facilitator: Facilitator, pk: int) -> Group:
    group = get_group(facilitator, pk)
    if not group.is_managed_by(facilitator):
        raise PermissionDenied
    return group


def groups_with(facilitator: Facilitator, child: Child) -> GroupQuerySet:
    """The groups from which this facilitator may see the child's records."""
    return Group.objects.led_by(facilitator).filter(memberships__child=child).order_by("pk")


def colleagues_of(facilitator: Facilitator) -> QuerySet[Facilitator]:
    return Facilitator.objects.filter(is_active=True).exclude(pk=facilitator.pk).order_by("name")


def children_of(facilitator: Facilitator) -> QuerySet[Child]:
    members = Membership.objects.filter(group__in=Group.objects.led_by(facilitator))
    return Child.objects.filter(pk__in=members.values("child"))


def get_child(facilitator: Facilitator, pk: int) -> Child:
    """The child only: their records are still to be narrowed to the facilitator's groups."""
    return get_object_or_404(children_of(facilitator), pk=pk)


def get_goal(facilitator: Facilitator, pk: int) -> Goal:
    goals = Goal.objects.filter(group__in=Group.objects.led_by(facilitator))
    return get_object_or_404(goals.select_related("child", "group"), pk=pk)
