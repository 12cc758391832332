from django import forms
from django.http import QueryDict

from sessions.paperwork.attendance.forms import PaperSessionForm
from sessions.records.missed import MakeUp
from sessions.roster.labels import group_labels
from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator


class MakeUpForm(PaperSessionForm):
    def __init__(
        self, data: QueryDict | None, group: Group, led_by: Facilitator, make_up: MakeUp
    ) -> None:
        super().__init__(data, group, led_by)
        self.make_up, labels = make_up, group_labels(group)
        self.names = {child.pk: labels[child.pk] for child in make_up.children}
        self.fields["children"] = forms.TypedMultipleChoiceField(
            label="Who came",
            choices=self.names.items(),
            initial=list(self.names),
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Choose at least one child.",
                "invalid_choice": "One of these children no longer needs this make-up.",
            },
        )
        self.order_fields(["children"])

    def present(self) -> list[Child]:
        return [
            child for child in self.make_up.children if child.pk in self.cleaned_data["children"]
        ]
