from copy import copy
from typing import Any

from django import forms
from django.conf import settings
from django.utils import timezone

from safeforms.shown import AsShown
from sessions.roster.directory import Member
from sessions.roster.forms import text_input
from sessions.roster.models import Consent, Membership
from sessions.roster.stays import follow_consent


class ConsentForm(AsShown, forms.ModelForm):  # type: ignore[type-arg]
    """One family's answer for one group. A page may hold several."""

    class Meta:
        model = Membership
        fields = ["consent", "consent_by", "consent_on", "allows_words"]
        labels = {
            "consent_by": "Who answered",
            "consent_on": "Answered on",
            "allows_words": "Their words may be recorded",
        }
        widgets: dict[str, Any] = {
            "consent_by": text_input(),
            "consent_on": forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        }

    def __init__(self, data: Any, member: Member, prefix: str) -> None:
        """Leave the form unbound if the page did not have it, because the child joined since."""
        is_sent = f"{prefix}-consent" in data
        # A form changes its instance even when it is refused, and the page shows what is stored.
        super().__init__(data if is_sent else None, instance=copy(member.membership), prefix=prefix)
        self.member = member

    def clean_consent_on(self) -> Any:
        day = self.cleaned_data["consent_on"]
        if day and day > timezone.localdate():
            raise forms.ValidationError("That day has not come yet.")
        return day

    def clean(self) -> None:
        """Make the consent state, who answered and the date agree with each other."""
        super().clean()
        given, changed = self.cleaned_data, set(self.changed_data)
        if self.errors:
            return
        is_answered = given["consent"] in (Consent.GIVEN, Consent.DECLINED)
        if "consent" not in changed:
            if not is_answered and any(given[f] for f in changed & {"consent_by", "consent_on"}):
                given["consent"] = Consent.GIVEN
        elif not is_answered:
            given.update(consent_by="", consent_on=None)
        elif "consent_on" not in changed or not given["consent_on"]:
            given["consent_on"] = timezone.localdate()
        if given["consent"] == Consent.DECLINED:
            given["allows_words"] = False

    def store(self) -> None:
        if self.has_changed():
            self.save(commit=False).save(update_fields=ConsentForm.Meta.fields)
            follow_consent(self.instance)

    @property
    def is_a_new_refusal(self) -> bool:
        before, after = self.member.membership, self.instance
        newly_declined = after.has_declined and not before.has_declined
        return bool(newly_declined or (after.refuses_words and not before.refuses_words))


class ConsentRowForm(ConsentForm):
    """A row of the group's grid, which also sets the language of the child and their letters."""

    language = forms.ChoiceField(choices=settings.LANGUAGES)

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data, member, str(member.child.pk))
        self.initial["language"] = member.child.language

    def store(self) -> None:
        super().store()
        if "language" in self.changed_data:
            self.member.child.language = self.cleaned_data["language"]
            self.member.child.save(update_fields=["language"])
