from pathlib import Path
from typing import Any

from django import forms

from sessions.backups.daily import MOST_KEPT
from sessions.backups.places import likely_places, prepared_folder
from sessions.errors import FixableError


class ScheduleForm(forms.Form):
    place = forms.ChoiceField(label="Where to", widget=forms.RadioSelect, required=False)
    folder = forms.CharField(
        required=False,
        max_length=1000,
        help_text=(
            "Paste its whole path. On Windows, right-click the folder and choose Copy as path."
            " On a Mac, select it in Finder and press Option-Command-C."
        ),
        widget=forms.TextInput(attrs={"spellcheck": "false", "autocapitalize": "off"}),
    )
    keep = forms.IntegerField(
        label="How many backups to keep",
        min_value=1,
        max_value=MOST_KEPT,
        help_text="When a new one is made, the oldest is deleted.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        places = [(str(path), name) for path, name in likely_places()]
        if not places:
            del self.fields["place"]
            return
        self.fields["place"].choices = [*places, ("", "Another folder")]  # type: ignore[attr-defined]
        self.fields["folder"].label = "Another folder"
        if self.initial.get("folder") in dict(places):
            self.initial["place"] = self.initial.pop("folder")

    def clean_folder(self) -> Path:
        typed, ticked = self.cleaned_data["folder"], self.cleaned_data.get("place")
        # Whoever pastes a new path means it, though they left the old place ticked.
        chosen = (typed or ticked) if "folder" in self.changed_data else (ticked or typed)
        if not chosen:
            raise forms.ValidationError("Choose where the backups should go.")
        try:
            return prepared_folder(chosen)
        except FixableError as problem:
            raise forms.ValidationError(str(problem)) from problem


class RestoreForm(forms.Form):
    backup = forms.FileField(
        label="Backup file",
        help_text="Its name starts with “circledeck” and has a date. Choose the newest.",
    )
