"""Which row of a table is its header, and which field each column holds."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from statistics import multimode

from questions.cards import LABELS
from questions.files.entries import Entry, Options, Verdict
from questions.files.headers import (
    CARD_ID,
    PICTURE_FILE,
    UNUSED,
    clearly_names_text,
    field_named,
    header_score,
)
from questions.files.source import Block, FileRow, Report
from questions.files.wording import (
    asks,
    ends_sentence,
    has_words,
    is_spanish,
    mostly,
    quoted,
    reads_like_card,
    reads_like_label,
    tidy,
)

HEADER_WITHIN = 30
SAMPLE = 200
HIDDEN = Verdict("is hidden or filtered out in Excel, so it is unchecked")
_SEVERAL_COLUMNS = {"choices", "choices_es", "follow_up"}
# Version 0.1.0 wrote these columns, and no ID.
_FIRST_EXPORTED = set(list(LABELS.values())[:12])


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

    @property
    def holds_sentences(self) -> bool:
        return mostly(self.values, reads_like_card) and not mostly(self.values, _is_time_stamp)

    @property
    def asking(self) -> float:
        """The share of its cells that have a question in them."""
        return sum("?" in value for value in self.values) / len(self.values)

    @property
    def repeats(self) -> bool:
        return len(set(self.values)) < 0.8 * len(self.values)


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

    @property
    def is_list(self) -> bool:
        return not self.header and len(self.columns) == 1

    @cached_property
    def is_our_export(self) -> bool:
        """Its author may since have moved or deleted columns."""
        names = set(self.header.filled if self.header else ())
        return names >= {CARD_ID, LABELS["text"]} or names >= _FIRST_EXPORTED


def lay_out(block: Block, number: int, options: Options, report: Report) -> Layout:
    layout, assigned = Layout(block, number, block.rows), options.columns.get(number, {})
    if block.separator or block.unit == "row" or len(block.rows[0].cells) > 1:
        _find_header(layout, report, may_guess=not options.every_line)
    if block.separator in (",", ";") and layout.body:
        _keep_questions_whole(layout, report, join_all=options.every_line)
    # Titles and headings say nothing of what a column holds.
    full = [row for row in layout.body if len(row.filled) > 1]
    is_full = len(full) > len(layout.body) / 2 and not (layout.header or block.may_be_cut_outs)
    rows = full if is_full else []
    for index in range(max(len(row.cells) for row in block.rows)):
        cells = [cell for row in rows if (cell := row.cell(index))]
        if cells := cells or [cell for row in layout.body if (cell := row.cell(index))]:
            header = tidy(layout.header.cell(index)) if layout.header else ""
            layout.columns.append(FileColumn(index, header, cells[:SAMPLE]))
    _assign_by_header(layout)
    named = {column.index: column.field for column in layout.columns}
    if not layout.is_our_export:
        _assign_by_content(layout)
    guessed = [column for column in layout.columns if column.field != named[column.index]]
    for column in layout.columns:
        guess = "" if column.field == UNUSED else column.field
        column.field = assigned.get(column.index, guess)
        guessed = guessed if column.field == guess else []
    _account_for(layout, guessed, report)
    return layout


def _find_header(layout: Layout, report: Report, *, may_guess: bool) -> None:
    """The row above the cards with most of the words we know, or else a first row of labels."""
    rows = layout.block.rows
    wide = [row for row in rows if len(row.filled) > 1][:SAMPLE]
    above = takewhile(lambda row: not any(map(_is_question, row.filled)), wide[:HEADER_WITHIN])
    header = max([*above, rows[0]], key=lambda row: header_score(row.filled))
    is_named = header_score(header.filled) >= 3
    if not (is_named and ("text", True) in map(field_named, header.filled)):
        if not (may_guess and wide and (is_named or _heads_columns(wide, layout.block))):
            return
        header = header if is_named else wide[0]
        names = ", ".join(map(quoted, header.filled))
        report.problem(layout.block.where(header), f"{names} were taken for column names.")
    start = rows.index(header)
    layout.above, layout.header, layout.body = rows[:start], header, rows[start + 1 :]


def _is_question(cell: str) -> bool:
    return cell.endswith("?") and len(cell.split()) > 2


def _heads_columns(rows: list[FileRow], block: Block) -> bool:
    """Whether the first is a few words over a column of sentences, and none comes again."""
    first, *below = rows
    columns = [(first.cell(i), [r.cell(i) for r in below]) for i in range(len(first.cells))]
    names = first.filled
    if len(set(names)) < len(names) or any(n.isdigit() or (asks(n) and " " in n) for n in names):
        return False
    if block.may_be_cut_outs and not (header_score(names) or all(map(str.istitle, names))):
        return False
    return not any(name and name in cells for name, cells in columns) and any(
        reads_like_label(name) and len(name.split()) <= 3 and mostly(cells, reads_like_card)
        for name, cells in columns
    )


def _keep_questions_whole(layout: Layout, report: Report, *, join_all: bool) -> None:
    """In a CSV row with too many cells, the extra ones are the start of its first sentence."""
    header, mark = layout.header, layout.block.separator
    if join_all and not header:
        layout.body = [row._replace(cells=[f"{mark} ".join(row.filled)]) for row in layout.body]
    width = len(header.cells) if header else min(multimode(len(row.cells) for row in layout.body))
    layout.body = [row._replace(cells=row.cells[:]) for row in layout.body]
    for row in (row for row in layout.body if len(row.cells) > width):
        end = next((index for index, cell in enumerate(row.cells) if ends_sentence(cell)), -1)
        if (start := end - (len(row.cells) - width)) >= 0:
            row.cells[start : end + 1] = [f"{mark} ".join(row.cells[start : end + 1])]
            message = f"A “{mark}” here could start a new column. It was read as part of the text."
            report.problem(layout.block.where(row), message)
        elif header and any(map(str.strip, row.cells[width:])):
            message = f"This has too many cells. Put quote marks around any that has a “{mark}”."
            report.problem(layout.block.where(row), message)


def _assign_by_header(layout: Layout) -> None:
    for column in layout.columns:
        column.field, _ = field_named(column.header) or ("", False)
        is_numbers = not any(map(has_words, column.values))
        if column.field == "text" and is_numbers and not clearly_names_text(column.header):
            column.field = UNUSED  # “Card” over 1, 2, 3.
        if column.field == "choices" and re.fullmatch("answer|respuesta", column.header, re.I):
            column.field = UNUSED  # The back of a flash card.
    for name in LABELS.keys() - _SEVERAL_COLUMNS:
        rivals = sorted(layout.holding(name), key=_claim, reverse=True)
        for rival in rivals[1:]:
            if name == "text" and rival.header.casefold() == "pregunta":
                rival.field = UNUSED if layout.holding("text_es") else "text_es"
            # “Question 1” and “Question 2” are cards side by side.
            elif name != "text" or _stem(rival) != _stem(rivals[0]) or not rival.holds_sentences:
                rival.field = UNUSED


def _claim(column: FileColumn) -> tuple[bool, ...]:
    _, exact = field_named(column.header) or ("", False)
    if column.field != "text":
        return (exact,)
    is_english = not mostly(column.values, is_spanish)
    return column.holds_sentences, is_english, clearly_names_text(column.header), exact


def _stem(column: FileColumn) -> str:
    return column.header.casefold().rstrip("0123456789 ")


def _assign_by_content(layout: Layout) -> None:
    """Fill in what no header settled."""
    if not layout.holding("text"):
        questions = _question_columns(layout)
        spanish = [column for column in questions if mostly(column.values, is_spanish)]
        for column in questions:
            column.field = "text_es" if len(questions) == 2 and spanish == [column] else "text"
    if len(layout.holding("text")) != 1:
        return
    for column in layout.columns:
        is_note = column.field == UNUSED and re.search("note|comment", column.header, re.I)
        if column.field and not is_note:
            continue
        if column.holds_sentences and (mostly(column.values, ends_sentence) or not column.repeats):
            column.field = "follow_up"  # Where it is in doubt, children do not see it.
        elif is_note or (layout.header and (not column.header or len(set(column.values)) == 1)):
            continue
        elif not layout.holding("depth") and _holds_depths(column):
            column.field = "depth"
        elif not layout.holding("topic") and mostly(column.values, _could_be_topic):
            column.field = "topic"


def _question_columns(layout: Layout) -> list[FileColumn]:
    """The columns that ask most. In a grid of cut-out cards, all but those of topics or tips."""
    headers = list(filter(None, map(field_named, layout.header.filled if layout.header else [])))
    free = [c for c in layout.holding("") if any(map(has_words, c.values))]
    # A header can mislead, as “Name” or “Subject” does over questions.
    asking = [c for c in layout.columns if c.asking > 0.5 and c.field != "follow_up"]
    if ("text", True) in headers and not asking:
        return []  # The column of questions is there, but blank.
    has_tips = len(asking) == 1 and all(
        c in asking or (c.values[1:] and not c.asking) for c in free
    )
    if layout.block.may_be_cut_outs and not headers and not (has_tips and asking[0].values[1:]):
        return [column for column in free if column.asking or not column.repeats]
    found = [c for c in free if c.asking] or asking or free or layout.columns * layout.is_list
    found.sort(key=lambda c: (c.asking, sum(map(len, c.values))), reverse=True)
    rivals = [c for c in found[1:] if c.holds_sentences and c.asking >= found[0].asking / 3]
    return found[:1] + ([] if headers else rivals)  # Named fields mean one card to a row.


def _is_time_stamp(value: str) -> bool:
    return bool(re.search(r"\d{4}.{0,10}\d:\d\d", value[:60])) and not ends_sentence(value)


def _could_be_topic(value: str) -> bool:
    is_flag = value.casefold() in {"x", "yes", "no", "true", "false"}
    return reads_like_label(value) and not (is_flag or _is_time_stamp(value))


def _holds_depths(column: FileColumn) -> bool:
    is_count = column.index == 0 and column.values == list("12345")[: len(column.values)]
    return not is_count and all(re.fullmatch(r"[1-5]([.,]0+)?", value) for value in column.values)


def _account_for(layout: Layout, guessed: list[FileColumn], report: Report) -> None:
    block = layout.block
    for column in layout.holding(""):
        if not column.header.startswith((CARD_ID, PICTURE_FILE)):
            first = next(row for row in layout.body if row.cell(column.index))
            tell = report.problem if any(map(has_words, column.values)) else report.note
            example = quoted(column.values[0])
            tell(block.where(first), f"{column.name}, which begins {example}, is not imported.")
    if len(layout.holding("text")) > 1 and guessed and not block.may_be_cut_outs:
        report.problem(
            block.name, "More than one column was read as cards. Check them under Columns."
        )
    elif len(layout.holding("text")) == 1 and len(layout.columns) > 1:
        for column in guessed:
            tell = report.problem if column.header or column.field == "follow_up" else report.note
            tell(block.name, f"{column.name} was taken for “{LABELS[column.field]}”.")
