from collections.abc import Mapping
from copy import copy
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.defaultfilters import pluralize

from questions import pictures, uploads
from questions.cards import CARD_FIELDS, DEFAULT_DEPTH, LABELS
from questions.files.wording import tidy
from questions.models import Deck, Depth, Question
from questions.outdated import outdated_by
from questions.services import DeckFull, check_room
from safeforms.shown import AsShown

DELETED = "This {0} was deleted while your page was open. Save again to add it as a new {0}."
TYPED_FIELDS = {"text": 2, "starter": 0, "follow_up": 2, "topic": 0, "choices": 3}
WIDGETS = {
    name + suffix: (
        forms.Textarea({"dir": "auto", "rows": rows, **language})
        if rows
        else forms.TextInput({"dir": "auto", **language})
    )
    for name, rows in TYPED_FIELDS.items()
    for suffix, language in (("", {}), ("_es", {"lang": "es"}))
    if name + suffix in CARD_FIELDS
}


class WordingField(forms.CharField):
    """Text that is tidied as an import tidies it, so that an export imports unchanged."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class ChoicesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        lines = (super().to_python(value) or "").splitlines()
        return "\n".join(filter(None, map(tidy, lines)))


class PicturesField(ChoicesField):
    """One picture on each line. static/js/pictures/ shows the lines as buttons."""

    def clean(self, value: Any) -> str:
        try:
            lines = list(map(pictures.checked, super().clean(value).splitlines()))
        except pictures.BadPicture as fault:
            raise forms.ValidationError(str(fault)) from fault
        if uploads.missing(lines):
            raise forms.ValidationError("This upload is no longer here. Upload it again.")
        return pictures.as_lines(lines) if any(lines) else ""


class PictureField(PicturesField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value))


class WordingForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Question
        fields = CARD_FIELDS
        widgets = WIDGETS
        field_classes = {
            name: ChoicesField if name.startswith("choices") else WordingField for name in WIDGETS
        } | {"picture": PictureField, "choice_pictures": PicturesField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            # A browser cuts pasted text to fit without a word. Our error keeps it all.
            field.widget.attrs.pop("maxlength", None)
        if "topic" in self.fields:
            self.fields["topic"].widget.attrs["list"] = "topics"

    def clean(self) -> None:
        """Mark the parts that this edit leaves out of date, before the model validates the card."""
        super().clean()
        if self.cleaned_data.keys() >= {"choices", "choice_pictures"}:
            self._line_up_pictures()
        before, after = self.instance, copy(self.instance)
        for name in self.cleaned_data.keys() & CARD_FIELDS:
            setattr(after, name, self.cleaned_data[name])
        self.outdated = outdated_by(before.as_card(), after.as_card(), before.out_of_date)
        self.instance.out_of_date = [part for part in self.outdated if not self._still_fits(part)]

    def outdated_parts(self) -> list[tuple[str, str, bool]]:
        """Return each outdated part's name, its label, and whether “still fits” is checked."""
        return [(part, LABELS[part], self._still_fits(part)) for part in self.outdated]

    def _line_up_pictures(self) -> None:
        """Give each choice one picture. Unedited pictures move with their choices."""
        stored, choices = self.instance.as_card(), self.cleaned_data["choices"].splitlines()
        sent = pictures.from_lines(self.cleaned_data["choice_pictures"])
        if sent == stored.choice_pictures:
            sent = pictures.following(stored.choice_pictures, stored.choices, choices)
        lines = pictures.as_lines(pictures.fitted(sent, choices))
        self.cleaned_data["choice_pictures"] = self.instance.choice_pictures = lines

    def _still_fits(self, part: str) -> bool:
        return self.add_prefix(f"{part}_still_fits") in self.data


def is_from_a_stored_row(posted: Mapping[str, Any]) -> bool:
    return any(name.startswith("shown-") for name in posted)


class AsksBeforeAddingAgain(forms.ModelForm):  # type: ignore[type-arg]
    """Holds what was typed on a row that has since been deleted, until it is saved once more."""

    def full_clean(self) -> None:
        super().full_clean()
        if self.instance.pk is None and is_from_a_stored_row(self.data):
            self.add_error(None, DELETED.format(self.instance._meta.verbose_name))


class DeckForm(AsksBeforeAddingAgain):
    class Meta:
        model = Deck
        fields = ["name", "description", "shared"]
        widgets = {
            "name": forms.TextInput({"dir": "auto"}),
            "description": forms.Textarea({"dir": "auto", "rows": 3}),
        }


class StoredDeckForm(AsShown, DeckForm):
    pass


class CardForm(WordingForm, AsksBeforeAddingAgain):
    def clean_deck(self) -> Deck:
        deck: Deck = self.cleaned_data["deck"]
        try:
            check_room(deck, arriving=int(deck.pk != self.instance.deck_id))
        except DeckFull as full:
            raise forms.ValidationError(str(full)) from full
        return deck


class StoredCardForm(AsShown, CardForm):
    pass


class CardRowForm(AsShown, WordingForm):
    """One row of the page that edits many cards."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.empty_permitted = True  # An untouched row is not checked again.
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = field.label

    def has_changed(self) -> bool:
        # A card that was deleted in another tab must not stop the others from saving.
        return self.instance.pk is not None and super().has_changed()


class DepthForm(forms.Form):
    """A new depth for many cards. A tender one gets lighter only if the box is checked."""

    depth = forms.TypedChoiceField(choices=Depth.choices, coerce=int, initial=DEFAULT_DEPTH)
    tender_too = forms.BooleanField(
        required=False, help_text="At depth 1 or 2, a card can come up in any session."
    )

    def __init__(self, data: QueryDict | None, tender: int) -> None:
        super().__init__(data)
        self.fields["depth"].help_text = Question._meta.get_field("depth").help_text
        box = self.fields["tender_too"]
        box.label = f"Make {tender:,} tender card{pluralize(tender)} lighter"
        box.widget.attrs["data-never-kept"] = True
        if not tender:
            del self.fields["tender_too"]

    def clean(self) -> None:
        is_lighter = self.cleaned_data.get("depth", Depth.TENDER) < Depth.TENDER
        if not self.cleaned_data.pop("tender_too", True) and is_lighter:
            self.add_error("tender_too", "Check this box, or cancel and uncheck what is tender.")
