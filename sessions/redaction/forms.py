from django import forms

from safeforms.autosave import KeysField
from sessions.records.models import CopyChoice
from sessions.redaction.copies import choose
from sessions.roster.models import Child


class ChoicesForm(forms.Form):
    """The names that the facilitator overrules, and the blocks that they hold or put back."""

    overruled = KeysField()
    held_back = KeysField()
    put_back = KeysField()

    @property
    def seen(self) -> set[str]:
        """Return the keys of the findings that the page listed."""
        return set(self.data.get("names_seen", "").replace("\0", "").split())

    def save(self, child: Child) -> None:
        self.full_clean()
        values = self.cleaned_data
        choose(child, CopyChoice.Kind.OVERRULED, values["overruled"], offered=self.seen)
        choose(child, CopyChoice.Kind.HELD_BACK, values["held_back"], offered=values["put_back"])
