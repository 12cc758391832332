from django.http import QueryDict

from sessions.paperwork.attendance.forms import PaperSessionForm
from sessions.records.missed import MakeUp
from sessions.roster.directory import Directory
from sessions.roster.members_field import MembersField
from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator


class MakeUpForm(PaperSessionForm):
    def __init__(
        self, data: QueryDict | None, group: Group, led_by: Facilitator, make_up: MakeUp
    ) -> None:
        super().__init__(data, group, led_by, makes_up_for=make_up.day)
        self.make_up = make_up
        members = [m for m in Directory([group]).members(group.pk) if m.child in make_up.children]
        self.names = {member.child.pk: member.label for member in members}
        self.declined = [member.label for member in members if member.membership.has_declined]
        self.fields["children"] = MembersField(
            members,
            label="Who came",
            error_messages={
                "required": "Choose at least one child.",
                "invalid_choice": "One of these children no longer needs this make-up, "
                "or their consent has changed. Look it over again.",
            },
        )
        self.initial["children"] = [
            child.pk for child in make_up.expected if child.pk in self.fields["children"].initial
        ]
        self.order_fields(["children"])

    def present(self) -> list[Child]:
        return [
            child for child in self.make_up.children if child.pk in self.cleaned_data["children"]
        ]
