"""CSV and TSV text to rows of cells."""

import csv
import io
import re
from collections.abc import Iterator

from questions.files.source import (
    DAMAGED,
    MAX_COLUMNS,
    MAX_TABLE_ROWS,
    TOO_WIDE,
    Block,
    Row,
    TooLong,
    UnreadableFile,
)
from questions.spreadsheets import without_formula_guard

SEPARATORS = "\t;,|"
SAMPLE = 30_000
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
    return max(
        SEPARATORS,
        key=lambda mark: (
            sum(divides(mark, line) for line in lines),
            sum(mark in line for line in lines),
        ),
    )


def read_delimited(text: str, separator: str) -> Block:
    rows = []
    for number, cells in _records(EXCEL_HINT.sub("", text), separator):
        if any(map(str.strip, cells[MAX_COLUMNS:])):
            raise UnreadableFile(TOO_WIDE)
        if any(map(str.strip, cells)):
            rows.append(Row(number, list(map(without_formula_guard, cells[:MAX_COLUMNS]))))
        if len(rows) > MAX_TABLE_ROWS:
            raise TooLong
    return Block(rows, separator=separator)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line that it begins on."""
    # A program that never quotes a cell leaves the quote marks in its sentences as they are.
    quoting = csv.QUOTE_MINIMAL if QUOTED_CELL.search(text) else csv.QUOTE_NONE
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            end = reader.line_num
            if end > start + 1 and "".join(lines[start:end]).count('"') % 2:
                raise UnreadableFile(
                    f"Line {start + 1}: A quote mark opens here and is not closed, so the lines "
                    "below it run together. Close it or remove it."
                )
            if cells:
                yield start + 1, cells
            start = end
    except csv.Error as error:  # A cell of over 131,072 characters.
        raise UnreadableFile(f"Line {start + 1}: {DAMAGED}") from error
