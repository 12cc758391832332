"""Narrowing by group, child and days."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django import forms
from django.db.models import QuerySet

from sessions.records.days import DaysForm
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


class SessionFilter(DaysForm):
    def __init__(self, data: Any, directory: Directory) -> None:
        super().__init__(data)
        self.directory = directory
        groups = [(pk, group.name) for pk, group in directory.groups.items()]
        self.fields["group"] = choice_field("Group", [("", "All my groups"), *groups])

    def scope(self) -> Scope:
        group = self.cleaned_data["group"]
        return Scope([group] if group else list(self.directory.groups), self.since(), self.until())
