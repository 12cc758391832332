from django import forms
from django.http import QueryDict

from safeforms.autosave import DraftForm, KeysField, WordsField
from sessions.paperwork.note_formats import SECTIONS, Section
from sessions.paperwork.notes import services
from sessions.records.models import Note


class NoteForm(DraftForm):
    format = forms.ChoiceField(choices=Note.Format.choices)
    ticked = KeysField()

    def __init__(self, note: Note, data: QueryDict | None = None) -> None:
        stored = {"format": note.format, "ticked": note.ticked}
        stored |= {section.key: note.sections.get(section.key, "") for section in SECTIONS}
        super().__init__(stored, data, is_new=note.pk is None)
        self.note = note
        self.fields.update({section.key: WordsField(section.label) for section in SECTIONS})

    def sections(self) -> list[tuple[Section, str]]:
        return [(section, self.stored[section.key]) for section in SECTIONS]

    def save(self) -> None:
        values = self.cleaned_data
        self.note.format = values["format"]
        sections = {section.key: values[section.key] for section in SECTIONS}
        services.save_draft(self.note, sections, values["ticked"])


class AddendumForm(DraftForm):
    text = WordsField("The addendum")

    def __init__(self, note: Note, data: QueryDict | None = None) -> None:
        super().__init__({"text": note.addendum_draft}, data)
        self.note = note

    def save(self) -> None:
        services.save_addendum_draft(self.note, **self.cleaned_data)
