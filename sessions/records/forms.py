"""What the forms for a past session share."""

from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from sessions.fields import DayField
from sessions.roster.models import Group
from sessions.staff.models import Facilitator


class HeldForm(forms.Form):
    """When a past session was held, and by whom."""

    day = DayField(label="Date")
    start = forms.TimeField(
        label="Start time", widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )

    def __init__(
        self, data: QueryDict | None, group: Group, led_by: Facilitator, initial: dict[str, Any]
    ) -> None:
        super().__init__(data, initial=initial | {"led_by": led_by.pk})
        self.led_by = led_by
        leaders = {led_by.pk, group.owner_id, *group.co_facilitators.values_list("pk", flat=True)}
        if len(leaders) > 1:
            self.fields["led_by"] = forms.ModelChoiceField(
                Facilitator.objects.filter(pk__in=leaders).order_by("name"),
                help_text="The minutes count for this adult.",
                empty_label=None,
                required=False,
            )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        values["led_by"] = values.get("led_by") or self.led_by
        if "day" in values and "start" in values:
            zone = timezone.get_current_timezone()
            values["started_at"] = datetime.combine(values["day"], values["start"], zone)
            if values["started_at"] > timezone.now():
                self.add_error(
                    "day", "That is still to come. Enter a session once it has been held."
                )
        return values
