"""Which row of a table is its header, and which field each column holds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import multimode

from questions.cards import LABELS
from questions.files.headers import UNUSED, clearly_names_text, field_named, header_score
from questions.files.source import Block, Report, Row
from questions.files.wording import (
    MARKER,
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


@dataclass
class Column:
    index: int
    header: str
    values: list[str]  # The first few that are not blank.
    field: str = ""

    @property
    def name(self) -> str:
        letters = ("", "A")[self.index // 26] + chr(ord("A") + self.index % 26)
        return f"Column {quoted(self.header) if self.header else letters}"

    @property
    def holds_cards(self) -> bool:
        return mostly(self.values, reads_like_card) and not mostly(self.values, _is_time_stamp)


@dataclass
class Layout:
    block: Block
    above: list[Row]
    header: Row | None
    body: list[Row]
    columns: list[Column]

    def holding(self, field: str) -> list[Column]:
        return [column for column in self.columns if column.field == field]

    @property
    def is_our_export(self) -> bool:
        return self.header is not None and self.header.filled == list(LABELS.values())


def lay_out(block: Block, assigned: Mapping[int, str], report: Report, *, titles: bool) -> Layout:
    """`assigned` overrules the guesses, by column. Without `titles`, every row is a card."""
    header = _named_header(block.rows)
    if header and any(field_named(cell) == ("text", True) for cell in header.filled):
        report.note(block.where(header), "This names the columns.")
    elif not titles:
        header = None
    elif header := header or _guessed_header(block):
        names = ", ".join(map(quoted, header.filled))
        report.problem(block.where(header), f"{names} were taken for column names, not cards.")
    start = block.rows.index(header) if header else _title_rows(block.rows) if titles else 0
    body = block.rows[start + 1 if header else start :]
    if block.separator in (",", ";") and body:
        width = len(header.cells) if header else min(multimode(len(row.cells) for row in body))
        body = [_with_whole_question(row, width, block, report) for row in body]
    columns = [
        Column(index, tidy(header.cell(index)) if header else "", values[:SAMPLE])
        for index in range(max(len(row.cells) for row in block.rows))
        if (values := [cell for row in body if (cell := row.cell(index))])
    ]
    layout = Layout(block, block.rows[:start], header, body, columns)
    _assign_by_header(layout)
    guessed = _assign_by_content(layout)
    overruled = any(assigned.get(c.index, c.field) != c.field for c in columns)
    for column in columns:
        column.field = assigned.get(column.index, column.field)
    _account_for(layout, [] if overruled else guessed, report)
    return layout


def _with_whole_question(row: Row, width: int, block: Block, report: Report) -> Row:
    """In a row with too many cells, the extra ones are the start of its first sentence."""
    cells, extra = row.cells, len(row.cells) - width
    end = next((index for index, cell in enumerate(cells) if ends_sentence(cell)), -1)
    if not 0 < extra <= end:
        return row
    mark = block.separator
    report.problem(
        block.where(row),
        f"A “{mark}” here could start a new column. It was read as part of the text.",
    )
    question = f"{mark} ".join(cells[end - extra : end + 1])
    return row._replace(cells=[*cells[: end - extra], question, *cells[end + 1 :]])


def _named_header(rows: list[Row]) -> Row | None:
    is_table = any(len(row.filled) > 1 for row in rows)
    best, best_score = None, 0
    for row in rows[:HEADER_WITHIN]:
        is_list_item = not is_table and MARKER.match(row.filled[0])
        score = 0 if row.style or is_list_item else header_score(row.filled)
        needed = 2 if len(row.filled) > 1 else 3
        is_data = score == 2 and _recurs_as_value(row, rows[:SAMPLE])
        if score > best_score and score >= needed and not is_data:
            best, best_score = row, score
        asks = any(cell.endswith("?") and len(cell.split()) > 2 for cell in row.filled)
        if asks and (len(row.filled) > 1 or not is_table):
            break  # The cards have begun.
    return best


def _recurs_as_value(row: Row, rows: list[Row]) -> bool:
    """“Skills” could name a column, but not if other cards have it as their topic."""
    return any(
        cell.strip() and other.cell(index) == cell.strip()
        for other in rows
        if other.filled != row.filled
        for index, cell in enumerate(row.cells)
    )


def _guessed_header(block: Block) -> Row | None:
    """Words that we do not know, standing over a column of sentences."""
    rows = [row for row in block.rows[:SAMPLE] if len(row.filled) > 1]
    if len(rows) < 2 or any(ends_sentence(c) and len(c.split()) > 1 for c in rows[0].filled):
        return None
    first, *rest = rows
    names = first.filled
    if (
        any(map(str.isdigit, names))
        or len(set(names)) < len(names)
        or _recurs_as_value(first, rest)
    ):
        return None
    is_all_cards = block.may_be_cut_outs and all(map(reads_like_card, rest[0].filled))
    if is_all_cards and not all(map(str.istitle, names)):
        return None
    for index, cell in enumerate(first.cells):
        below = [row.cell(index) for row in rest if row.cell(index)]
        if has_words(cell) and len(cell.split()) <= 3 and mostly(below, ends_sentence):
            return first
    return None


def _title_rows(rows: list[Row]) -> int:
    """How many lone cells stand above a table that has no header."""
    count = next((index for index, row in enumerate(rows) if len(row.filled) > 1), 0)
    is_table = mostly(rows[count:], lambda row: len(row.filled) > 1)
    titles = [row.filled[0] for row in rows[:count]]
    if not (is_table and 0 < count <= 5) or ends_sentence(titles[0]) or "?" in "".join(titles):
        return 0
    # If more of them follow, the last one heads the first section.
    return count - any(row.label for row in rows[count:])


def _assign_by_header(layout: Layout) -> None:
    for column in layout.columns:
        field, _ = field_named(column.header) or ("", False)
        is_numbers = not any(map(has_words, column.values))
        if field == "text" and is_numbers and not clearly_names_text(column.header):
            field = UNUSED  # “Card” over 1, 2, 3.
        if field == "choices" and re.fullmatch("answer|respuesta", column.header, re.I):
            field = UNUSED  # The back of a flash card.
        column.field = field
    for field in LABELS.keys() - {"choices", "choices_es"}:
        rivals = sorted(layout.holding(field), key=_claim, reverse=True)
        for rival in rivals[1:]:
            # “Question 1” and “Question 2” are cards side by side.
            if field != "text" or _stem(rival) != _stem(rivals[0]) or not rival.holds_cards:
                rival.field = UNUSED
    if layout.holding("text"):
        for column in layout.holding(UNUSED):
            if column.header.casefold() == "pregunta" and not layout.holding("text_es"):
                column.field = "text_es"
    elif not any(column.holds_cards for column in layout.holding("")):
        for column in layout.holding("text_es"):
            column.field = "text"  # A deck that is only in Spanish.


def _claim(column: Column) -> tuple[bool, ...]:
    _, exact = field_named(column.header) or ("", False)
    is_text = column.field == "text"
    return (
        is_text and column.holds_cards,
        is_text and not mostly(column.values, is_spanish),
        is_text and clearly_names_text(column.header),
        exact,
    )


def _stem(column: Column) -> str:
    return column.header.casefold().rstrip("0123456789 ")


def _assign_by_content(layout: Layout) -> list[Column]:
    """Fill in what no header settled, and return the columns for which that was a guess."""
    free = layout.holding("")
    if not layout.holding("text") and not _has_blank_text_column(layout):
        _find_text(layout)
    if len(layout.holding("text")) == 1:
        for column in layout.holding(""):
            if layout.header and (not column.header or len(set(column.values)) == 1):
                continue
            if not layout.holding("depth") and _holds_depths(column):
                column.field = "depth"
            elif not layout.holding("topic") and mostly(column.values, _could_be_topic):
                column.field = "topic"
    return [column for column in free if column.field]


def _has_blank_text_column(layout: Layout) -> bool:
    headers = layout.header.filled if layout.header else []
    is_named = any(field_named(header) == ("text", True) for header in headers)
    return is_named and not any(column.holds_cards for column in layout.columns)


def _find_text(layout: Layout) -> None:
    # A header can mislead, as “Subject” does over sentences, but a column of topics is no deck.
    free = layout.holding("")
    if not any(column.holds_cards for column in free):
        # “Name” over questions outranks an unknown header over single words.
        asking = [c for c in layout.holding(UNUSED) if _asks(c)]
        free = asking or free or [column for column in layout.columns if column.holds_cards]
    worded = [column for column in free if any(map(has_words, column.values))]
    found = [column for column in worded if column.holds_cards]
    if ended := [column for column in found if mostly(column.values, ends_sentence)]:
        found = [c for c in found if c in ended or not _repeats(c)]
    if len(found) != 1 and layout.block.may_be_cut_outs:
        found = [column for column in worded if column in found or not _repeats(column)]
    if not found and (worded or len(free) == 1):
        found = [max(worded or free, key=lambda column: sum(map(len, column.values)))]
    spanish = [column for column in found if mostly(column.values, is_spanish)]
    for column in found:
        is_translation = len(found) == 2 and spanish == [column]
        column.field = "text_es" if is_translation else "text"


def _asks(column: Column) -> bool:
    return mostly(column.values, lambda value: value.endswith("?"))


def _repeats(column: Column) -> bool:
    return len(set(column.values)) < 0.8 * len(column.values)


def _is_time_stamp(value: str) -> bool:
    return bool(re.search(r"\d{4}.{0,10}\d:\d\d", value[:60])) and not ends_sentence(value)


def _could_be_topic(value: str) -> bool:
    is_flag = value.casefold() in {"x", "yes", "no", "true", "false"}
    return reads_like_label(value) and not (is_flag or _is_time_stamp(value))


def _holds_depths(column: Column) -> bool:
    is_count = column.index == 0 and column.values == ["1", "2", "3"][: len(column.values)]
    return not is_count and all(re.fullmatch(r"[123]([.,]0+)?", value) for value in column.values)


def _account_for(layout: Layout, guessed: list[Column], report: Report) -> None:
    block = layout.block
    for row in layout.above:
        text = " ".join(row.filled)
        tell = report.problem if "?" in text else report.note
        tell(block.where(row), f"{quoted(text)} is above the table, so it is not a card.")
    for column in layout.columns:
        if column.field == UNUSED:
            column.field = ""
        if not column.field:
            first = next(row for row in layout.body if row.cell(column.index))
            tell = report.problem if any(map(has_words, column.values)) else report.note
            example = quoted(column.values[0])
            tell(block.where(first), f"{column.name}, which begins {example}, is not imported.")
    if len(layout.holding("text")) > 1 and guessed and not block.may_be_cut_outs:
        report.problem(
            block.name,
            "More than one column holds sentences, and each was read as a card of its own. "
            "If one is a follow-up or a sentence starter, change it under Columns.",
        )
    elif len(layout.holding("text")) == 1 and len(layout.columns) > 1:
        for column in guessed:
            tell = report.problem if column.header else report.note
            tell(block.name, f"{column.name} was taken for “{LABELS[column.field]}”.")
