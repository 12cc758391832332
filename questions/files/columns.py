"""Which row of a table is its header, and which field each column holds."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from statistics import multimode

from questions.cards import LABELS
from questions.files.entries import Entry, Options, Verdict
from questions.files.headers import CARD_ID, PICTURE_FILE, UNUSED, field_named, header_score
from questions.files.source import Block, FileRow, Report
from questions.files.wording import asks, ends_sentence, mostly, quoted, reads_like_label, tidy

HEADER_WITHIN = 30
SAMPLE = 200
HIDDEN = Verdict("is hidden or filtered out in Excel, so it is unchecked")
_SEVERAL_COLUMNS = {"text", "choices", "choices_es", "follow_up"}
_FIRST_EXPORTED = set(list(LABELS.values())[:12])  # Version 0.1.0 wrote these, and no ID.
_NO_TOPIC = re.compile(r"(x|yes|no|true|false)$|.*(\d:\d\d|@|//)", re.I)


@dataclass
class FileColumn:
    index: int
    header: str
    values: list[str]  # The first few that are not blank.
    field: str = ""

    @property
    def name(self) -> str:
        letters = ("", "A")[self.index // 26] + chr(ord("A") + self.index % 26)
        return f"Column {quoted(self.header) if self.header else letters}"

    @cached_property
    def asking(self) -> float:
        """The share of its cells that ask something. A request might be a tip, and counts less."""
        return sum(1 if "?" in cell else asks(cell) / 4 for cell in self.values) / len(self.values)


@dataclass
class Layout:
    block: Block
    number: int
    body: list[FileRow]
    header: FileRow | None = None
    above: list[FileRow] = field(default_factory=list)
    columns: list[FileColumn] = field(default_factory=list)

    def holding(self, field: str) -> list[FileColumn]:
        return [column for column in self.columns if column.field == field]

    def entry(self, row: FileRow, values: dict[str, str], shape: str) -> Entry:
        key, verdict = f"{self.number}-{row.number}", HIDDEN if row.hidden else None
        return Entry(key, self.block.where(row), values, shape, row.indent, verdict=verdict)

    @cached_property
    def is_our_export(self) -> bool:
        """Its author may since have moved or deleted columns."""
        names = set(self.header.filled if self.header else ())
        return names >= {CARD_ID, LABELS["text"]} or names >= _FIRST_EXPORTED


def lay_out(block: Block, number: int, options: Options, report: Report) -> Layout:
    layout, assigned = Layout(block, number, block.rows), options.columns.get(number, {})
    if block.separator or block.unit == "row" or len(block.rows[0].cells) > 1:
        _find_header(layout)
    if block.separator in (",", ";") and layout.body:
        _keep_questions_whole(layout, report)
    for index in range(max(len(row.cells) for row in block.rows)):
        if cells := [cell for row in layout.body if (cell := row.cell(index))]:
            header = tidy(layout.header.cell(index)) if layout.header else ""
            layout.columns.append(FileColumn(index, header, cells[:SAMPLE]))
    _assign_by_header(layout)
    guessed = [] if layout.is_our_export else _assign_by_content(layout)
    for column in layout.columns:
        guess = "" if column.field == UNUSED else column.field
        column.field = assigned.get(column.index, guess)
        if not column.field and not column.header.startswith((CARD_ID, PICTURE_FILE)):
            first = next(row for row in layout.body if row.cell(column.index))
            is_minor = column.index in assigned or all(map(str.isdigit, column.values))
            message = f"{column.name}, which begins {quoted(column.values[0])}, is not imported."
            (report.note if is_minor else report.problem)(block.where(first), message)
        elif column in guessed and column.index not in assigned and layout.columns[1:]:
            is_sure = not (column.header or guess == "follow_up" or layout.holding("text")[1:])
            message = f"{column.name} was taken for “{LABELS[guess]}”."
            (report.note if is_sure else report.problem)(block.name, message)
    return layout


def _find_header(layout: Layout) -> None:
    """The row above the cards with most of the words we know, or else a first row of labels."""
    rows = layout.block.rows
    wide = [row for row in rows if len(row.filled) > 1][:SAMPLE]
    above = takewhile(lambda row: not any(map(_is_question, row.filled)), wide[:HEADER_WITHIN])
    header = max([*above, rows[0]], key=lambda row: header_score(row.filled))
    if header_score(header.filled) >= 3 or (wide[1:] and _heads_columns(header := wide[0], wide)):
        start = rows.index(header)
        layout.above, layout.header, layout.body = rows[:start], header, rows[start + 1 :]


def _is_question(cell: str) -> bool:
    return asks(cell) and len(cell.split(maxsplit=2)) > 2 and not field_named(cell)


def _heads_columns(first: FileRow, rows: list[FileRow]) -> bool:
    """Whether it is a few words over a column of sentences, and none comes again below."""
    columns = [(first.cell(i), [r.cell(i) for r in rows[1:]]) for i in range(len(first.cells))]
    is_data = any(n.isdigit() or _is_question(n) or (n and n in cells) for n, cells in columns)
    return not is_data and any(
        reads_like_label(name) and len(name.split()) <= 3 and mostly(cells, ends_sentence)
        for name, cells in columns
    )


def _keep_questions_whole(layout: Layout, report: Report) -> None:
    """In a CSV row with too many cells, the extra ones are the start of its first sentence."""
    header, mark = layout.header, layout.block.separator
    width = len(header.cells) if header else min(multimode(len(row.cells) for row in layout.body))
    layout.body = [row._replace(cells=row.cells[:]) for row in layout.body]
    for row in (row for row in layout.body if any(map(str.strip, row.cells[width:]))):
        end = next((index for index, cell in enumerate(row.cells) if ends_sentence(cell)), -1)
        if (start := end - (len(row.cells) - width)) >= 0:
            row.cells[start : end + 1] = [f"{mark} ".join(row.cells[start : end + 1])]
        if header or start >= 0:
            message = f"A “{mark}” here could start a new column. Check how this row was read."
            report.problem(layout.block.where(row), message)


def _assign_by_header(layout: Layout) -> None:
    """Of the columns that name one field, the one that names it most exactly gets it."""
    for column in sorted(layout.columns, key=_claim, reverse=True):
        name, _ = field_named(column.header) or ("", False)
        first = next(iter(layout.holding(name)), None)
        if name == "text" and first and column.header.casefold() == "pregunta":
            name = "text_es"
        elif name == "text" and first:  # “Question 1” and “Question 2” are cards side by side.
            name = name if first.header[:-1] == column.header[:-1] else UNUSED
        elif name and first and name not in _SEVERAL_COLUMNS:
            name = UNUSED
        is_numbers = name == "text" and all(map(str.isdigit, column.values))  # “Card”: 1, 2, 3.
        is_back = re.fullmatch("answer|respuesta", column.header, re.I)  # Of a flash card.
        column.field = UNUSED if is_back or (is_numbers and not layout.is_our_export) else name


def _claim(column: FileColumn) -> tuple[bool, ...]:
    _, is_exact = field_named(column.header) or ("", False)
    is_question = bool(re.search("question|text", column.header, re.I))
    return not all(map(str.isdigit, column.values)), is_question, is_exact


def _assign_by_content(layout: Layout) -> list[FileColumn]:
    """Guess the fields that no header names. Return those columns."""
    guessed: list[FileColumn] = []
    names = [field_named(name) for name in layout.header.filled] if layout.header else []
    if not layout.holding("text"):
        # A header can mislead, as “Name” or “Subject” does over questions.
        free = [] if ("text", True) in names else layout.holding("")
        found = [
            c for c in layout.columns if c in free or (c.asking > 0.5 and c.field != "follow_up")
        ]
        found.sort(key=lambda c: (c.asking, sum(map(len, c.values))), reverse=True)
        rivals = [c for c in found[1:] if c.asking > max(0.25, found[0].asking / 3)]
        guessed = found[:1] + ([] if any(names) else rivals)  # Named fields mean one card a row.
        for column in guessed:
            column.field = "text"
    for column in layout.holding("") if len(layout.holding("text")) == 1 else ():
        cells = column.values
        if layout.header and (not column.header or len(set(cells)) == 1):
            continue
        is_count = column.index == 0 and cells == list("12345")[: len(cells)]
        is_depth = not is_count and all(re.fullmatch(r"[1-5]([.,]0+)?", cell) for cell in cells)
        is_topic = mostly(cells, lambda cell: reads_like_label(cell) and not _NO_TOPIC.match(cell))
        is_tip = mostly(cells, ends_sentence)  # Where it is in doubt, children do not see it.
        name = "depth" if is_depth else "topic" if is_topic else "follow_up" * is_tip
        if name and not layout.holding(name):
            column.field = name
            guessed.append(column)
    return guessed
