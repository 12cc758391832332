from typing import Any

from django import forms
from django.conf import settings

from safeforms.shown import AsShown
from sessions.letters.wording import FILL_IN, fill_ins_of, wordings
from sessions.plans.models import Letter
from sessions.roster.directory import Member
from sessions.roster.members_field import MembersField
from sessions.roster.models import Group


class WordingForm(AsShown, forms.Form):
    """Edits a letter's wording, with a field for each language."""

    def __init__(self, data: Any, group: Group, kind: str) -> None:
        super().__init__(data, initial=wordings(group, kind))
        self.fill_ins = fill_ins_of(kind)
        for code, name in settings.LANGUAGES:
            self.fields[code] = forms.CharField(
                label=name,
                required=False,
                max_length=Letter._meta.get_field("text").max_length,
                widget=forms.Textarea({"rows": 26 if kind == "slip" else 12, "lang": code}),
            )

    def clean(self) -> None:
        for code, text in list(self.cleaned_data.items()):
            for word in FILL_IN.findall(text):
                if word.strip().lower() not in self.fill_ins:
                    self.add_error(code, f"{{{word}}} cannot be filled in. Use one from the list.")
                    break


class MailingForm(forms.Form):
    """Who gets the letter. A family that declined can be asked again, but gets nothing else."""

    def __init__(self, data: Any, kind: str, members: list[Member]) -> None:
        willing = [m for m in members if not m.membership.has_declined]
        self.members = members if kind == Letter.Kind.SLIP else willing
        self.left_out = [member for member in members if member not in self.members]
        if kind == Letter.Kind.SLIP:
            willing = [m for m in willing if not m.membership.is_answered] or willing
        super().__init__(data, initial={"children": [member.child.pk for member in willing]})
        self.fields["children"] = MembersField(self.members)

    @property
    def chosen(self) -> list[Member]:
        ticked = self.cleaned_data["children"] if self.is_valid() else self.initial["children"]
        return [member for member in self.members if member.child.pk in ticked]
