"""Narrowing by group, child and days. A day is a day in the facilitator's time zone."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.utils import timezone

from sessions.records.models import Session
from sessions.roster.directory import Directory
from sessions.roster.forms import date_input

_BELIEVABLE_DAY = [
    MinValueValidator(date(1990, 1, 1), "Check the year."),
    MaxValueValidator(date(2200, 1, 1), "Check the year."),
]


class LongSelect(forms.Select):
    template_name = "roster/long_select.html"


def day_field(label: str) -> forms.DateField:
    return forms.DateField(
        label=label, required=False, widget=date_input(), validators=_BELIEVABLE_DAY
    )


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
    start = day_field("From")
    end = day_field("To")

    def __init__(self, data: Any, directory: Directory) -> None:
        super().__init__(data)
        self.directory = directory
        groups = [(pk, group.name) for pk, group in directory.groups.items()]
        self.fields["group"] = choice_field("Group", [("", "All my groups"), *groups])

    def clean(self) -> None:
        start, end = self.cleaned_data.get("start"), self.cleaned_data.get("end")
        if start and end and end < start:
            self.add_error("end", "This is before the first day.")

    def sessions(self) -> QuerySet[Session]:
        group, start, end = (self.cleaned_data[name] for name in ("group", "start", "end"))
        sessions = Session.objects.filter(group__in=[group] if group else self.directory.groups)
        if start:
            sessions = sessions.filter(started_at__gte=_midnight(start))
        if end:
            sessions = sessions.filter(started_at__lt=_midnight(end + timedelta(days=1)))
        return sessions


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())
