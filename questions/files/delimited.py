"""CSV and TSV text to rows of cells."""

import csv
import io
import re
from typing import Literal

from questions.files.source import (
    DAMAGED,
    MAX_TABLE_ROWS,
    TOO_MUCH,
    Block,
    FileRow,
    TooLong,
    UnreadableFile,
)
from questions.spreadsheets import without_formula_guard

UNCLOSED = "A quote mark opens here and is not closed, so lines run together. Close or remove it."
SEPARATORS = "\t;,|"
SAMPLE, MAX_FILLED_CELLS = 30_000, 600_000
EXCEL_HINT = re.compile(r'\A"?sep=([^"\n])"?[,;\t]*(?=\n)', re.I)
QUOTED_CELL = re.compile(r'(?<![^\n,;\t|])( *+)"((?:[^"]++|"")*+)" *+(?![^\n,;\t|])')
_PUNCTUATION = re.compile(
    r"""
      (?<![?.!])[,;](?=["”’']?\ ) | (?<=[.!])[,;](?=\ [a-z])  # Followed by a space,
    | (?<=[a-z])[,;]$                                         # or where a line wraps,
    | (?<=\d),(?=\d{3}\b)                                     # or in “1,000”,
    | \ \w++[,;](?=[a-z][^,;]*[?.]$)                          # or typed without its space.
    """,
    re.VERBOSE,
)


def sample_lines(text: str) -> list[str]:
    """The first lines that are not blank, with a stand-in for each quoted cell."""
    sample = QUOTED_CELL.sub(r"\1Cell.", text.lstrip("\n")[:SAMPLE])
    return [line for line in sample.split("\n") if line.strip()][:100]


def divides(separator: str, line: str) -> bool:
    """Whether the mark stands between cells, and not only within sentences."""
    return separator in _PUNCTUATION.sub("", line)


def separator_of(text: str) -> str:
    if hint := EXCEL_HINT.match(text):
        return hint[1]
    lines = sample_lines(text)
    return max(SEPARATORS, key=lambda mark: sum(divides(mark, t) + (mark in t) / 4 for t in lines))


def read_delimited(text: str, separator: str) -> Block:
    if text.count(separator) - 2 * text.count(separator * 2) > MAX_FILLED_CELLS:
        raise UnreadableFile(TOO_MUCH)
    # A program that never quotes a cell leaves the quote marks in its sentences as they are.
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if QUOTED_CELL.search(text) else csv.QUOTE_NONE
    lines = io.StringIO(EXCEL_HINT.sub("", text)).readlines()
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True)
    block, start = Block([], separator=separator), 0
    try:
        for cells in reader:
            if (
                reader.line_num > start + 1
                and "".join(lines[start : reader.line_num]).count('"') % 2
            ):
                raise UnreadableFile(f"Line {start + 1}: {UNCLOSED}")
            if any(map(str.strip, cells)):
                block.rows.append(FileRow(start + 1, list(map(without_formula_guard, cells))))
            if len(block.rows) > MAX_TABLE_ROWS:
                raise TooLong
            start = reader.line_num
    except csv.Error as error:  # A cell of over 131,072 characters.
        raise UnreadableFile(f"Line {start + 1}: {DAMAGED}") from error
    return block
