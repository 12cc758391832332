from datetime import datetime
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils import timezone

from sessions.records.days import DayField
from sessions.records.models import Attendance, Session
from sessions.records.notes.autosave import DraftForm
from sessions.records.notes.lineup import Place

LONGEST_SESSION = 600
Status = Attendance.Status


def _minutes_field(label: str, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, max_value=LONGEST_SESSION, **options)


class AttendanceForm(DraftForm):
    minutes = _minutes_field("Length in minutes", min_value=1)
    activity = forms.CharField(max_length=200, required=False)

    def __init__(self, session: Session, places: list[Place], data: QueryDict | None = None):
        stored: dict[str, Any] = {"minutes": session.minutes, "activity": session.activity}
        for place in places:
            stored[f"status-{place.child_id}"] = place.attendance.status
            stored[f"minutes-{place.child_id}"] = place.attendance.minutes
        super().__init__(stored, data)
        self.places = places
        for place in places:
            self.fields[f"status-{place.child_id}"] = forms.ChoiceField(choices=Status.choices)
            self.fields[f"minutes-{place.child_id}"] = _minutes_field(
                f"Minutes for {place.label}", min_value=0, required=False
            )

    def rows(self) -> list[tuple[Place, BoundField, BoundField]]:
        return [
            (place, self[f"status-{place.child_id}"], self[f"minutes-{place.child_id}"])
            for place in self.places
        ]

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            for place in self.places:
                self._settle_minutes(place)
        return self.cleaned_data

    def _settle_minutes(self, place: Place) -> None:
        """Minutes that were left as proposed follow the status and the session's length."""
        field, length = f"minutes-{place.child_id}", self.cleaned_data["minutes"]
        status, minutes = self.cleaned_data[f"status-{place.child_id}"], self.cleaned_data[field]
        before = place.attendance
        was_cut_short = before.status == Status.PRESENT and before.minutes < self.stored["minutes"]
        as_proposed = not minutes or (minutes == before.minutes and not was_cut_short)
        if status == Status.ABSENT:
            self.cleaned_data[field] = 0
        elif status == Status.PRESENT and as_proposed:
            self.cleaned_data[field] = length
        elif not minutes or (minutes == length and status not in (Status.PRESENT, before.status)):
            self.add_error(field, f"Enter how many minutes {place.label} was there.")
        elif minutes > length:
            self.add_error(field, f"The session lasted only {length} minutes.")

    def entries(self) -> list[Attendance]:
        for place in self.places:
            place.attendance.status = self.cleaned_data[f"status-{place.child_id}"]
            place.attendance.minutes = self.cleaned_data[f"minutes-{place.child_id}"]
        return [place.attendance for place in self.places]


class PaperSessionForm(forms.Form):
    day = DayField(label="Date")
    start = forms.TimeField(
        label="Start time", widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )
    minutes = _minutes_field("Length in minutes", min_value=1)
    activity = forms.CharField(max_length=200)
    topics = forms.CharField(max_length=200, required=False, help_text="You can leave this empty.")

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if "day" in values and "start" in values:
            zone = timezone.get_current_timezone()
            values["started_at"] = datetime.combine(values["day"], values["start"], zone)
            if values["started_at"] > timezone.now():
                self.add_error(
                    "day", "That is still to come. Enter a session once it has been held."
                )
        return values
