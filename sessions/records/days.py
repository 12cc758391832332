"""Asking for a first and a last day."""

from datetime import date, datetime, timedelta

from django import forms

from sessions.days import midnight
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
