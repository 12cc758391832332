"""The two steps of an import. Between them the file travels in the page, so nothing is stored."""

import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any

from django import forms
from django.conf import settings
from django.core import signing

from questions.cards import LABELS, Card
from questions.files.columns import Column, Layout
from questions.files.export import labeled_cells
from questions.files.formats import open_file, open_pasted
from questions.files.reader import Options, Reading, read_cards
from questions.files.source import MAX_BYTES, Block, Remark, Report, Row, Source, UnreadableFile
from questions.files.wording import tidy
from questions.models import MAX_DECK_NAME, Deck, User

# Each column is a form field, and Django accepts 1,000.
MAX_COLUMN_CHOICES = 400
FIELD_CHOICES = [("", "Do not import"), *LABELS.items()]


def room_in_a_form() -> int:
    """In bytes, after allowing for the other fields."""
    return (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or MAX_BYTES) - 100_000


def pack(source: Source) -> str:
    plain = [[vars(block) for block in source.blocks], source.report.problems, source.report.notes]
    packed = signing.dumps(plain, salt=__name__, compress=True)
    if len(packed) > room_in_a_form():
        raise UnreadableFile(
            "There is too much text here for one import. Split it and import each part."
        )
    return packed


def unpack(packed: str) -> Source:
    blocks, *remarks = signing.loads(packed, salt=__name__)
    return Source(
        [Block(**block | {"rows": [Row(*row) for row in block["rows"]]}) for block in blocks],
        Report(*([Remark(*remark) for remark in listed] for listed in remarks)),
    )


class SourceForm(forms.Form):
    pasted = forms.CharField(
        label="Paste your questions",
        help_text="One on each line, or cells from a spreadsheet. Numbers and bullets are fine.",
        widget=forms.Textarea({"rows": 9, "dir": "auto"}),
        required=False,
        strip=False,
    )
    file = forms.FileField(
        label="Or choose a file",
        help_text="Word (.docx), Excel (.xlsx), CSV, TSV or plain text, up to 5 MB.",
        required=False,
        allow_empty_file=True,
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["pasted"].widget.attrs["data-max-bytes"] = room_in_a_form()
        self.fields["file"].widget.attrs["data-max-bytes"] = MAX_BYTES

    def open(self) -> tuple[Source, str]:
        """What was sent, and a name for its deck."""
        pasted, file = self.cleaned_data["pasted"], self.cleaned_data["file"]
        if file and pasted.strip():
            raise UnreadableFile("Import one thing at a time: the pasted text, or the file.")
        if not file:
            return open_pasted(pasted), "My questions"
        name = tidy(PurePath(file.name).stem.replace("_", " "))[:MAX_DECK_NAME]
        return open_file(file.read(MAX_BYTES + 1), file.name), name


@dataclass(frozen=True)
class PreviewRow:
    where: str
    card: Card
    key: str
    left_out: bool
    has_problem: bool

    @property
    def details(self) -> str:
        cells = labeled_cells(self.card)
        shown = (
            f"{label}: {cell}" for label, cell in cells.items() if cell and label != LABELS["text"]
        )
        return " · ".join(shown).replace("\n", " / ")


@dataclass(frozen=True)
class ColumnChoice:
    input_name: str
    column: Column


class PreviewForm(forms.Form):
    deck = forms.ModelChoiceField(
        Deck.objects.none(), label="Put the cards in", empty_label="A new deck", required=False
    )
    name = forms.CharField(
        label="Name of the new deck",
        max_length=MAX_DECK_NAME,
        required=False,
        widget=forms.TextInput({"dir": "auto"}),
    )
    every_line = forms.BooleanField(
        label="Do not guess at titles and headings: every line is a card", required=False
    )
    fill_topics = forms.BooleanField(
        label="Give a row with no topic the topic above it", required=False
    )
    keep_duplicates = forms.BooleanField(label="Import duplicates too", required=False)

    def __init__(self, data: Any, *, user: User, source: Source) -> None:
        super().__init__(data)
        self.source = source
        for name in self.fields.keys() - {"name"}:
            self.fields[name].widget.attrs["class"] = "redraws"
        self.fields["deck"].queryset = Deck.objects.owned_by(user)  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["deck"] or self.cleaned_data["name"]):
            self.add_error("name", "Give the new deck a name.")

    @cached_property
    def reading(self) -> Reading:
        self.is_valid()  # A missing name must not hide the preview.
        chosen = self.cleaned_data
        options = Options(
            columns=self._assigned_columns(),
            every_line=chosen["every_line"],
            fill_topics=chosen["fill_topics"],
            keep_duplicates=chosen["keep_duplicates"],
        )
        deck = chosen.get("deck")
        in_deck = list(deck.questions.values_list("text", flat=True)) if deck else []
        return read_cards(self.source, options, in_deck=in_deck)

    @cached_property
    def rows(self) -> list[PreviewRow]:
        left_out = set(self.data.getlist("leave_out"))  # type: ignore[attr-defined]
        troubled = {problem.where for problem in self.reading.report.problems}
        rows = []
        for where, card in self.reading.cards:
            # Not the card's place in the list, which moves when a column is reassigned.
            key = f"{zlib.crc32(f'{where} {card.text}'.encode()):x}"
            rows.append(PreviewRow(where, card, key, key in left_out, where in troubled))
        return rows

    @property
    def tables(self) -> list[tuple[Layout, list[ColumnChoice]]]:
        """The blocks whose columns can be reassigned. A lone list has nothing to choose."""
        tables, room = [], MAX_COLUMN_CHOICES
        layouts = self.reading.layouts
        for number, layout in enumerate(layouts):
            room -= len(layout.columns)
            is_choice = len(layout.columns) > 1 or (layout.block.name and len(layouts) > 1)
            if is_choice and layout.columns and room >= 0:
                choices = [ColumnChoice(f"column-{number}-{c.index}", c) for c in layout.columns]
                tables.append((layout, choices))
        return tables

    def cards(self) -> list[Card]:
        return [row.card for row in self.rows if not row.left_out]

    def _assigned_columns(self) -> dict[int, dict[int, str]]:
        fields = dict(FIELD_CHOICES)
        return {
            number: {
                index: field
                for index in range(max(len(row.cells) for row in block.rows))
                if (field := self.data.get(f"column-{number}-{index}")) in fields
            }
            for number, block in enumerate(self.source.blocks)
        }
