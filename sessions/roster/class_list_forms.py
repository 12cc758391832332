from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms

from questions.files.source import MAX_BYTES, UnreadableFile
from sessions.roster.class_lists.headings import Columns
from sessions.roster.class_lists.matching import Matcher
from sessions.roster.class_lists.reader import ClassList, Table
from sessions.roster.class_lists.ticks import Line, Tick
from sessions.roster.forms import MOST_NAMES_AT_ONCE, GroupBasicsForm

COLUMNS = {
    "full": "Whole name",
    "first": "First name",
    "middle": "Middle name",
    "last": "Last name",
    "preferred": "Goes by",
    "student_id": "Student ID",
    "grade": "Grade",
    "teacher": "Teacher",
}


class SourceForm(forms.Form):
    """Takes a class list. It is sent again with every change of column, so nothing is stored."""

    file = forms.FileField(
        label="The school’s export",
        help_text="A CSV or Excel file, up to 5 MB.",
        required=False,
        allow_empty_file=True,
    )
    pasted = forms.CharField(
        label="Or paste rows from a spreadsheet",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 2, "wrap": "off", "spellcheck": "false", "data-never-kept": True}
        ),
    )

    def read(self) -> ClassList | None:
        if not self.is_valid():
            raise UnreadableFile(*next(iter(self.errors.values())))
        if file := self.cleaned_data["file"]:
            return ClassList(file.read(MAX_BYTES + 1), file.name)
        pasted = self.cleaned_data["pasted"]
        return ClassList(pasted.encode("utf-8-sig")) if pasted.strip() else None


class ColumnsForm(forms.Form):
    prefix = "column"

    def __init__(self, data: Any, table: Table) -> None:
        super().__init__(data if "column-full" in data else None, initial=table.columns)
        sample = max(table.rows[:30], key=lambda row: len(row.cells), default=None)
        titles = table.headings or (sample.cells if sample else [])
        choices = [
            (place, title[:40] if table.headings else f"Column {place + 1}: {title[:30]}")
            for place, title in enumerate(titles)
        ]
        # A choice may quote a cell, so it is no more kept than the list is.
        for fact, label in COLUMNS.items():
            self.fields[fact] = forms.TypedChoiceField(
                label=label,
                choices=[("", "None"), *choices],
                coerce=int,
                required=False,
                widget=forms.Select({"data-never-kept": True}),
            )

    def chosen(self) -> Columns | None:
        if not self.is_valid():
            return None
        return {fact: place for fact, place in self.cleaned_data.items() if place != ""}


class TickedField(forms.Field):
    """Reads the ticked children. Each tick carries its five facts, so no other row is sent."""

    widget = forms.MultipleHiddenInput
    default_error_messages = {
        "required": "Check at least one child.",
        "invalid": "That list could not be read. Please choose the file again.",
    }

    def to_python(self, value: Any) -> list[Tick]:
        try:
            return [Tick.read(each) for each in value or []]
        except (TypeError, ValueError, LookupError, OverflowError, RecursionError):
            raise forms.ValidationError(self.error_messages["invalid"]) from None


class TickedForm(forms.Form):
    children = TickedField()
    lines: Sequence[Line] = ()  # Shown again if the form is refused.

    def __init__(self, data: Any, matcher: Matcher) -> None:
        super().__init__(data)
        self.matcher = matcher

    def clean_children(self) -> Sequence[Line]:
        ticks: list[Tick] = self.cleaned_data["children"]
        self.lines = lines = [Line(tick, self.matcher.matches(tick.row)) for tick in ticks]
        if len(lines) > MOST_NAMES_AT_ONCE:
            raise forms.ValidationError(
                f"That is {len(lines)} children. You can add up to {MOST_NAMES_AT_ONCE} at once."
            )
        if not all(line.is_as_shown for line in lines):
            raise forms.ValidationError(
                "Not added yet: your children changed while this page was open. "
                "Check who is yours already, then go on."
            )
        known = Counter(line.same_as for line in lines if line.same_as)
        if twice := [child for child, rows in known.items() if rows > 1]:
            raise forms.ValidationError(f"Only one row can be your {twice[0]}.")
        return lines


class TickedGroupForm(TickedForm, GroupBasicsForm):
    pass
