from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.utils import timezone

from sessions.records.models import Session
from sessions.records.notes.autosave import KeysField


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_validators = [
        MinValueValidator(date(2000, 1, 1), "Enter a date in the year 2000 or later."),
        MaxValueValidator(date(2200, 1, 1), "Check the year."),
    ]


class ChoicesForm(forms.Form):
    """What the facilitator decides while reading a preview."""

    overruled = KeysField()
    held_back = KeysField()


class RangeForm(ChoicesForm):
    start = DayField(label="From", required=False)
    end = DayField(label="To", required=False)
    with_answers = forms.BooleanField(
        label="Add every answer, drawing and jot, not only those in the notes", required=False
    )

    def clean(self) -> dict[str, Any]:
        start, end = self.cleaned_data.get("start"), self.cleaned_data.get("end")
        if start and end and start > end:
            self.add_error("end", "This is before the first day.")
        return self.cleaned_data

    def narrow(self, sessions: QuerySet[Session]) -> QuerySet[Session]:
        if start := self.cleaned_data["start"]:
            sessions = sessions.filter(started_at__gte=_midnight(start))
        if end := self.cleaned_data["end"]:
            sessions = sessions.filter(started_at__lt=_midnight(end + timedelta(days=1)))
        return sessions


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())
