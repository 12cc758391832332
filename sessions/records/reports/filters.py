"""Narrowing by group, child and days. A day is a day in the facilitator's time zone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone

from sessions.records.exports.forms import DayField
from sessions.records.models import Session
from sessions.roster.directory import Directory


@dataclass(frozen=True)
class Scope:
    groups: list[int]
    since: datetime
    until: datetime

    def finished_sessions(self) -> QuerySet[Session]:
        return Session.objects.filter(
            group__in=self.groups, started_at__gte=self.since, started_at__lt=self.until
        ).exclude(ended_at=None)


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


class SessionFilter(forms.Form):
    start = DayField(label="From", required=False)
    end = DayField(label="To", required=False)

    def __init__(self, data: Any, directory: Directory) -> None:
        super().__init__(data)
        self.directory = directory
        groups = [(pk, group.name) for pk, group in directory.groups.items()]
        self.fields["group"] = choice_field("Group", [("", "All my groups"), *groups])

    def clean(self) -> None:
        start, end = self.cleaned_data.get("start"), self.cleaned_data.get("end")
        if start and end and end < start:
            self.add_error("end", "This is before the first day.")

    def scope(self) -> Scope:
        group, start, end = (self.cleaned_data[name] for name in ("group", "start", "end"))
        return Scope(
            groups=[group] if group else list(self.directory.groups),
            since=_midnight(start or date(1900, 1, 1)),
            until=_midnight(end + timedelta(days=1) if end else date(9000, 1, 1)),
        )


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())
