"""Whether text is a table or a list. The hard part is a comma within a sentence."""

import re
from itertools import pairwise

from questions.files import anki, delimited
from questions.files.delimited import SAMPLE, divides, read_delimited
from questions.files.headers import field_named
from questions.files.markdown import read_markdown
from questions.files.source import Block
from questions.files.wording import split_markers

_QUOTED = re.compile(r'^"((?:[^"]++|"")*+)"\t*$', re.M)
_FENCE = re.compile(r"^```\w*$", re.M)
_MARKDOWN_TABLE = re.compile(r"^(?=.*\|)[|: ]*+-[-|: ]*+$", re.M)


def read_text(text: str, *, saved_as_table: bool) -> list[Block]:
    text = _FENCE.sub("", text)  # A chat assistant puts its answer in a code box.
    if header := anki.HEADER.match(text.lstrip()):
        return [anki.read_anki(header[0], text.lstrip()[header.end() :])]
    separator = delimited.separator_of(text)
    if _MARKDOWN_TABLE.search(text[:SAMPLE]):
        return read_markdown(text)
    if delimited.EXCEL_HINT.match(text) or _is_table(text, separator):
        return [read_delimited(text, separator)]
    # One column of a spreadsheet, which quotes a cell that has a comma, a quote or a line break.
    quoted = _QUOTED.findall(text[:SAMPLE])
    is_headed = saved_as_table and field_named(text[:200].partition("\n")[0]) == ("text", True)
    if is_headed or any(saved_as_table or re.search('[,;"\n]', cell) for cell in quoted):
        return [read_delimited(text, "\t")]
    return read_markdown(text)


def _is_table(text: str, separator: str) -> bool:
    """It has a line of column names, or most of its lines are divided into cells."""
    # Bullets, which Word pastes between tabs, do not count, and nor do headings and links.
    marked = split_markers([line.strip() for line in delimited.sample_lines(text)])
    lines = [line for _, line in marked if not re.match(r"#+ |.*\]\(", line)]
    for line, below in pairwise([*lines[:30], separator]):
        # A title like “Questions, topics” has no cells below it.
        if _names_columns(line.split(separator)) and (
            divides(separator, line) or separator in below
        ):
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
