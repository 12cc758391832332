from datetime import time, timedelta

from django.utils import timezone

from sessions.plans.services import make_plan


def planned(group, first_day=None, *, weeks_ago=0, starter="anger"):
    """Six weeks at 10:30. Returns them."""
    first_day = first_day or timezone.localdate() - timedelta(weeks=weeks_ago)
    plan = make_plan(group, starter=starter, first_day=first_day, time=time(10, 30))
    return list(plan.weeks.all())


def days(group):
    return [f"{week.day:%m-%d}" for week in group.plan.weeks.all()]
