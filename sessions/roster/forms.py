from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils import timezone

from safeforms.shown import AsShown
from sessions.roster.access import colleagues_of
from sessions.roster.models import LONGEST_NAME, Child, Goal, Group
from sessions.roster.pasted import names_in, tidy_name
from sessions.staff.models import Facilitator

MOST_NAMES_AT_ONCE = 64
MOST_CHANCES = 100
IS_CLASS_HELP = "A class needs attendance and one summary, and no note for each child."


def text_input(placeholder: str = "") -> forms.TextInput:
    return forms.TextInput({"dir": "auto", "autocomplete": "off", "placeholder": placeholder})


class NamesForm(forms.Form):
    names = forms.CharField(
        label="Children",
        help_text="Type or paste one name a line. First names are enough: children will see them.",
        max_length=20_000,
        widget=forms.Textarea({"rows": 7, "dir": "auto", "spellcheck": "false"}),
        error_messages={"required": "Add at least one name."},
    )

    def clean_names(self) -> list[str]:
        names = names_in(self.cleaned_data["names"])
        if not names:
            raise forms.ValidationError("Add at least one name.")
        if len(names) > MOST_NAMES_AT_ONCE:
            raise forms.ValidationError(
                f"That is {len(names)} names. You can add up to {MOST_NAMES_AT_ONCE} at once."
            )
        for name in names:
            if len(name) > LONGEST_NAME:
                raise forms.ValidationError(
                    f"“{name[:30]}…” is too long. Put one name on each line, "
                    f"with up to {LONGEST_NAME} characters."
                )
        return names


class NewGroupForm(NamesForm):
    name = forms.CharField(label="Group name", max_length=80, widget=text_input("Tuesday group"))
    is_class = forms.BooleanField(
        label="This is a whole class", help_text=IS_CLASS_HELP, required=False
    )


class GroupForm(AsShown, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Group
        fields = ["name", "is_class", "agreements"]
        labels = {
            "name": "Group name",
            "is_class": "This is a whole class",
            "agreements": "The group’s own agreements",
        }
        help_texts = {
            "is_class": IS_CLASS_HELP,
            "agreements": "One a line. Children see them when a session starts.",
        }
        widgets = {"name": text_input(), "agreements": forms.Textarea({"rows": 5, "dir": "auto"})}

    def clean_agreements(self) -> str:
        lines = (line.strip() for line in self.cleaned_data["agreements"].splitlines())
        return "\n".join(line for line in lines if line)


class CoFacilitatorsForm(AsShown, forms.Form):
    co_facilitators = forms.ModelMultipleChoiceField(
        Facilitator.objects.none(),
        label="Who else leads this group?",
        help_text="They can run its sessions and read all its records, except your private notes.",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: Any = None, *, group: Group) -> None:
        sharing = list(group.co_facilitators.values_list("pk", flat=True))
        super().__init__(data, initial={"co_facilitators": sharing})
        self.colleagues = Facilitator.objects.filter(
            Q(pk__in=colleagues_of(group.owner)) | Q(pk__in=sharing)
        ).order_by("name")
        offer(self, "co_facilitators", self.colleagues)


class ChildForm(AsShown, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Child
        fields = [
            "name",
            "nicknames",
            "language",
            "larger_text",
            "hints",
            "consent_by",
            "consent_on",
            "words_may_be_recorded",
        ]
        labels = {
            "nicknames": "Nicknames and other spellings",
            "hints": "Hints: show which cards can be played",
            "words_may_be_recorded": "Their words may be recorded",
        }
        help_texts = {
            "nicknames": "Separate them with commas. They are kept out of other children’s notes.",
            "consent_by": "For example, a parent’s or guardian’s name.",
            "words_may_be_recorded": "Turn this off if that was declined. Typing, drawing and jots "
            "are then not offered for this child. A concern still holds their exact words.",
        }
        widgets = {
            "name": text_input(),
            "nicknames": text_input(),
            "language": forms.RadioSelect,
            "consent_by": text_input(),
            "consent_on": forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        }

    def clean_name(self) -> str:
        if name := tidy_name(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError("Type the child’s name.")

    def clean_consent_on(self) -> Any:
        day = self.cleaned_data["consent_on"]
        if day and day > timezone.localdate():
            raise forms.ValidationError("That day has not come yet.")
        return day


class GoalForm(AsShown, forms.ModelForm):  # type: ignore[type-arg]
    target = forms.IntegerField(label="On their own in", min_value=1, max_value=MOST_CHANCES)
    out_of = forms.IntegerField(label="Of this many chances", min_value=1, max_value=MOST_CHANCES)

    class Meta:
        model = Goal
        fields = ["text", "target", "out_of", "group"]
        labels = {"text": "What will you see the child do?", "group": "In which group?"}
        help_texts = {"text": "Keep it short, and name no other child: it goes into notes."}
        widgets = {"text": text_input("Names a coping skill"), "group": forms.RadioSelect}

    def __init__(self, data: Any = None, *, instance: Goal, groups: QuerySet[Group]) -> None:
        super().__init__(data, instance=instance)
        offer(self, "group", groups)
        if len(groups) == 1:
            self.initial["group"] = groups[0].pk
            self.fields["group"].widget = forms.HiddenInput()
            self.fields["group"].disabled = True

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("target", 1) > self.cleaned_data.get("out_of", MOST_CHANCES):
            self.add_error("target", "This cannot be more than the number of chances.")


def offer(form: forms.BaseForm, name: str, choices: QuerySet[Any]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = choices
