"""Whether text is a table or a list. The hard part is a comma within a sentence."""

import re

from questions.files.delimited import (
    EXCEL_HINT,
    QUOTED_CELL,
    SAMPLE,
    divides,
    read_delimited,
    sample_lines,
    separator_of,
    with_plain_line_ends,
)
from questions.files.headers import field_named
from questions.files.source import (
    MAX_LIST_LINES,
    TOO_MANY,
    Block,
    Report,
    Row,
    Source,
    UnreadableFile,
)
from questions.files.wording import split_markers

_MARKDOWN_RULE = re.compile(r"^(?:\|[-:| ]+\||```\w*)$", re.M)
_QUOTED_LIST = re.compile(r"^>[> ]*+(?:[-*•]|\d+[.)]) ", re.M)


def read_text(text: str, report: Report, *, saved_as_table: bool = False) -> Source:
    text = _MARKDOWN_RULE.sub("", with_plain_line_ends(text))
    separator = separator_of(text)
    if EXCEL_HINT.match(text) or _is_table(text, separator):
        return Source([read_delimited(text, separator)], report)
    if _is_quoted_column(text, saved_as_table):
        return Source([read_delimited(text, "\t")], report)
    return Source([Block(_list_rows(text))], report)


def _is_table(text: str, separator: str) -> bool:
    """It has a line of column names, or most of its lines are divided into cells."""
    # A list pasted from Word has tabs before and after each bullet.
    lines = [line for _, line in split_markers([line.strip() for line in sample_lines(text)])]
    if any(_names_columns(line.split(separator)) for line in lines[:30]):
        return True
    divided = [number for number, line in enumerate(lines) if divides(separator, line)]
    titles = min(divided[0], 5) if len(divided) > 1 else 0
    # A topic can be given for only a few questions, so each of those counts for more.
    topics = sum(bool(re.search(rf"\?[{separator}][\w ]*$", line)) for line in lines)
    return len(divided) + 4 * topics > (len(lines) - titles) / 2


def _names_columns(cells: list[str]) -> bool:
    """“Question, Topic” does, and “Questions, grade 3” does not."""
    named = (field_named(cell) for cell in cells[:30] if not re.search(r"\d", cell))
    return len({field for field, exact in filter(None, named) if exact}) > 1


def _is_quoted_column(text: str, saved_as_table: bool) -> bool:
    """A spreadsheet puts quotes round a cell that has a comma, a quote mark or a line break."""
    cells = [cell[2] for cell in QUOTED_CELL.finditer(text[:SAMPLE]) if _fills_lines(cell)]
    return any(saved_as_table or re.search('[,;"\n]', cell) for cell in cells)


def _fills_lines(cell: re.Match[str]) -> bool:
    before, after = cell.string[: cell.start()][-1:], cell.string[cell.end() :][:1]
    return before in "\n" and after in "\n\t"


def _list_rows(text: str) -> list[Row]:
    if _QUOTED_LIST.search(text):  # From a reply to an email, where “>” is no bullet.
        text = re.sub(r"(?m)^(?:> ?)+", "", text)
    rows: list[Row] = []
    number, position = 1, 0
    for found in re.finditer(r"[^\n]+", text):
        line = found[0]
        if line.isspace():
            continue
        number += text.count("\n", position, found.start())
        position = found.start()
        indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
        rows.append(Row(number, [line], indent=indent))
        if len(rows) > MAX_LIST_LINES:
            raise UnreadableFile(TOO_MANY)
    return rows
