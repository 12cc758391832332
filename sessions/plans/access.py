"""Fetching a record and checking access are one call. A stranger's record is a 404."""

from django.shortcuts import get_object_or_404

from sessions.plans.models import Plan, Week
from sessions.plans.schedule import weeks_of
from sessions.roster.models import Group
from sessions.staff.models import Facilitator


def get_plan(facilitator: Facilitator, group_pk: int) -> Plan:
    plans = Plan.objects.filter(group__in=Group.objects.led_by(facilitator))
    return get_object_or_404(plans.select_related("group"), group=group_pk)


def get_week(facilitator: Facilitator, pk: int) -> Week:
    week: Week = get_object_or_404(weeks_of(Group.objects.led_by(facilitator)), pk=pk)
    return week
