from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from safeforms.shown import AsShown
from sessions.records.forms import HeldForm
from sessions.records.models import Attendance, Session
from sessions.roster.labels import group_labels
from sessions.roster.models import Child

Status = Attendance.Status


class CorrectionForm(AsShown, HeldForm):
    is_class = forms.BooleanField(
        label="This session was with a whole class",
        help_text="A class needs one summary, and no note for each child.",
        required=False,
    )

    def __init__(self, session: Session, data: QueryDict | None) -> None:
        start = timezone.localtime(session.started_at).replace(second=0, microsecond=0)
        initial = {"day": start.date(), "start": start.time(), "is_class": session.is_class}
        super().__init__(data, session.group, session.led_by, initial)


class MissingChildForm(forms.Form):
    status = forms.ChoiceField(label="Attendance", choices=Status.choices)
    minutes = forms.IntegerField(
        min_value=1, required=False, help_text="Only for a child who was late or left early."
    )

    def __init__(self, session: Session, data: QueryDict | None) -> None:
        super().__init__(data)
        self.session = session
        listed = set(session.attendance.values_list("child", flat=True))
        self.missing = [
            each for each in group_labels(session.group).items() if each[0] not in listed
        ]
        self.fields["child"] = forms.TypedChoiceField(
            choices=[("", "Choose a child"), *self.missing],
            coerce=lambda pk: Child.objects.get(pk=pk),
            error_messages={"invalid_choice": "That child is listed already, or not in the group."},
        )
        self.order_fields(["child"])

    def clean(self) -> dict[str, Any]:
        values, length = self.cleaned_data, self.session.minutes
        if self.errors:
            return values
        if values["status"] in Attendance.AWAY:
            values["minutes"] = 0
        elif not values["minutes"] and values["status"] == Status.PRESENT:
            values["minutes"] = length
        elif not values["minutes"]:
            self.add_error("minutes", "Enter how many minutes they were there.")
        elif values["minutes"] > length:
            self.add_error("minutes", f"The session lasted only {length} minutes.")
        return values
