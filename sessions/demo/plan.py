"""The demo group's plan: six weeks are behind it, and the seventh is today."""

import calendar
from datetime import date, time, timedelta

from django.utils import timezone

from sessions.plans.models import Week
from sessions.plans.services import make_plan, move_week
from sessions.plans.starters import starters
from sessions.roster.models import Group

WEEKS_BEHIND = 6
TEN_O_CLOCK = time(10)


def tuesday(week: int) -> date:
    """Counted from 0. The last one behind is the latest before today."""
    yesterday = timezone.localdate() - timedelta(days=1)
    days_since = (yesterday.weekday() - calendar.TUESDAY) % 7
    return yesterday - timedelta(days=days_since, weeks=WEEKS_BEHIND - 1 - week)


def plan_eight_weeks(group: Group) -> list[Week]:
    """The starter plan for anger, with two more weeks before its end."""
    *first, last = starters()["anger"].weeks
    sixth = last | {
        "objective": "Say what is wrong in calm words, and name a way to make things right.",
        "summary": "",
    }
    seventh = first[3] | {
        "objective": "Use a way of cooling down in the middle of a game.",
        "topics": [],
        "game": "royal-rage",
        "summary": "The group played a card game with questions from all of the earlier weeks.",
    }
    eighth = last | {"objective": "Look back on what has changed, and choose a skill to keep."}
    plan = make_plan(
        group,
        starter="anger",
        first_day=tuesday(0),
        time=TEN_O_CLOCK,
        weeks=[*first, sixth, seventh, eighth],
    )
    weeks = list(plan.weeks.all())
    move_week(weeks[WEEKS_BEHIND], timezone.localdate(), TEN_O_CLOCK)
    return weeks
