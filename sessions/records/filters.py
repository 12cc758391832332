"""Narrowing by group, child and days."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from sessions.plans.models import MissedMeeting
from sessions.plans.school_calendar import SchoolCalendar
from sessions.records.days import DaysForm
from sessions.records.models import Session
from sessions.roster.directory import Directory
from sessions.staff.models import Facilitator


@dataclass(frozen=True)
class Scope:
    groups: list[int]
    since: datetime
    until: datetime


class LongSelect(forms.Select):
    template_name = "roster/long_select.html"


def choice_field(label: str, choices: list[Any]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        widget=LongSelect,
        coerce=int,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": "Choose one from the list."},
    )


def child_field(directory: Directory) -> forms.TypedChoiceField:
    return choice_field("Child", [("", "Any child"), *directory.child_choices()])


class SessionFilter(DaysForm):
    def __init__(self, data: Any, directory: Directory) -> None:
        super().__init__(data)
        self.directory = directory
        groups = [(pk, group.name) for pk, group in directory.groups.items()]
        self.fields["group"] = choice_field("Group", [("", "All my groups"), *groups])

    def scope(self) -> Scope:
        group = self.cleaned_data["group"]
        return Scope([group] if group else list(self.directory.groups), self.since(), self.until())


class ServiceFilter(SessionFilter):
    """Narrows sessions by who led them too, whoever has the group now."""

    led_by = forms.ChoiceField(
        choices=[("", "Me"), ("anybody", "Me or a colleague")], required=False
    )

    def __init__(self, data: Any, facilitator: Facilitator) -> None:
        super().__init__(data, Directory.of(facilitator))
        self.mine = Q(led_by=facilitator)

    def sessions(self) -> QuerySet[Session]:
        return self._within_reach().filter(Q() if self.cleaned_data["led_by"] else self.mine)

    def colleagues_sessions(self) -> QuerySet[Session]:
        return self._within_reach().exclude(self.mine)

    def _within_reach(self) -> QuerySet[Session]:
        scope = self.scope()
        return Session.objects.filter(
            self._reach(), started_at__gte=scope.since, started_at__lt=scope.until
        ).exclude(ended_at=None)

    def canceled(self) -> QuerySet[MissedMeeting]:
        scope = self.scope()
        return MissedMeeting.objects.filter(
            self._reach(),
            Q() if self.cleaned_data["led_by"] else self.mine,
            kind=MissedMeeting.Kind.CANCELED,
            starts_at__gte=scope.since,
            starts_at__lt=scope.until,
        )

    def _reach(self) -> Q:
        return Q(group__in=self.scope().groups) | (Q() if self.cleaned_data["group"] else self.mine)


def usual_periods(today: date) -> list[tuple[str, date, date]]:
    first = today.replace(day=1)
    last_months_end = first - timedelta(days=1)
    return [
        ("This school year", SchoolCalendar.load().year_began(today), today),
        ("This month", first, today),
        ("Last month", last_months_end.replace(day=1), last_months_end),
    ]
