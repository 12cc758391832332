"""Asking for days. A day is a day in the facilitator's time zone."""

from datetime import date, datetime, time, timedelta

from django import forms
from django.db.models import Q
from django.utils import timezone

from sessions.fields import DayField


class DaysForm(forms.Form):
    start = DayField(label="From", required=False)
    end = DayField(label="To", required=False)

    def clean(self) -> None:
        start, end = self.cleaned_data.get("start"), self.cleaned_data.get("end")
        if start and end and end < start:
            self.add_error("end", "This is before the first day.")

    def since(self) -> datetime:
        return midnight(self.cleaned_data["start"] or date(1900, 1, 1))

    def until(self) -> datetime:
        """The first moment after the last day."""
        end = self.cleaned_data["end"]
        return midnight(end + timedelta(days=1) if end else date(9000, 1, 1))


def between(field: str, first: date, last: date) -> Q:
    """Unlike `__date__range`, this uses the field's index."""
    until = midnight(last + timedelta(days=1))
    return Q(**{f"{field}__gte": midnight(first), f"{field}__lt": until})


def midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())
