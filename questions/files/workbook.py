"""Excel workbooks: a block for each sheet."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.escape import unescape

from questions.files.archive import checked, refusing_damage
from questions.files.source import (
    MAX_CELL,
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_RECORDS,
    MAX_TABLE_ROWS,
    Block,
    FileRow,
    ParsedFile,
    Report,
    TooLong,
    TooMuchText,
    TooWide,
)

LAST_ROW = 1_048_576
MAX_NODES = 200_000  # openpyxl makes an object of each.
_HIDDEN_ROW = re.compile(rb"""[<:]row(?=[^<>]* hidden=["'][1t])[^<>]* r=["'](\d+)""")
_ROW_WITH_TEXT = re.compile(rb't="(?:s|str|inlineStr)"[^>/]*+>(?s:.*?)(?:</row>|\Z)')
_CELL_PAST_AZ = re.compile(rb'<c r="([B-Z][A-Z]|[A-Z]{3})\d+"[^>/]*+>')
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCALCULATED = re.compile(rb'<c r="[A-Z]+(\d+)"[^>]*+><f>([^<]*+)</f>(?:<v ?/>|<v></v>)?</c>')

# About parts of a workbook that hold no text, such as styles and drop-down lists.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_workbook(parts: dict[str, bytes], most_columns: int) -> ParsedFile:
    sheets = b"".join(xml for name, xml in parts.items() if "worksheets/" in name)
    if _has_too_many_rows(sheets):
        raise TooLong
    file = checked(parts, MAX_NODES)
    far = {letters.decode() for letters in _CELL_PAST_AZ.findall(sheets)}
    width = max(map(column_index_from_string, far), default=MAX_COLUMNS)
    if width > most_columns:
        raise TooWide(most_columns)

    report, blocks, room = Report(), {}, MAX_CHARACTERS
    with refusing_damage(), closing(load_workbook(file, True, data_only=True)) as book:
        for sheet in book.worksheets:
            # In read-only mode, openpyxl tells nothing of hidden rows, merged cells or formulas.
            xml, name = parts[sheet._worksheet_path], f"Sheet “{sheet.title}”"
            block = Block([], unit="row", name=name if len(book.worksheets) > 1 else "")
            for row in _rows(sheet, width, set(map(int, _HIDDEN_ROW.findall(xml)))):
                block.rows.append(row)
                if (room := room - sum(map(len, row.cells)) - len(row.cells)) < 0:
                    raise TooMuchText
                if len(block.rows) > MAX_TABLE_ROWS:
                    raise TooLong
            _fill_merged_cells(block.rows, xml)
            for number, formula in _UNCALCULATED.findall(xml):
                report.problem(
                    block.where(FileRow(int(number), [])),
                    f"The formula “={formula.decode()[:60]}” has no saved result. "
                    "Open the file in Excel and save it again.",
                )
            if block.rows and sheet.sheet_state != "visible":
                report.problem(name, "This sheet is hidden in Excel, so it is not imported.")
            elif block.rows:
                blocks[sheet.title] = block
    for title, block in blocks.items():
        block.sheet = title if len(blocks) > 1 else ""
    return ParsedFile(list(blocks.values()), report)


def _has_too_many_rows(xml: bytes) -> bool:
    """Counting in the raw XML takes milliseconds, where parsing takes seconds."""
    rows = [row[0] for row in islice(_ROW_WITH_TEXT.finditer(xml), MAX_TABLE_ROWS + 1)]
    # Titles and headings do not fill four cells. Only records and each sheet's header do.
    full_rows = sum(row.count(b"</c>") >= 4 for row in rows)
    return len(rows) > MAX_TABLE_ROWS or full_rows > MAX_RECORDS + xml.count(b"</sheetData>")


def _rows(sheet: Any, width: int, hidden: set[int]) -> Iterator[FileRow]:
    sheet.reset_dimensions()  # Some programs save a size that cuts rows off.
    values = islice(sheet.iter_rows(max_col=width, values_only=True), LAST_ROW)
    for number, row in enumerate(values, start=1):
        if row.count(None) < len(row):
            cells = ["" if value is None else _text(value) for value in row]
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield FileRow(number, cells, hidden=number in hidden)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if "_x" not in (text := str(value)[:MAX_CELL]):
        return text
    # An emoji can be saved as two escapes, and half of one cannot be stored.
    return str(unescape(text)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _fill_merged_cells(rows: list[FileRow], xml: bytes) -> None:
    """A topic that is merged down beside its questions belongs to each of them."""
    places = {row.number: index for index, row in enumerate(rows)}
    for reference in _MERGED.findall(xml):
        column, top, _, bottom = range_boundaries(reference.decode())
        if top not in places or not (value := rows[places[top]].cell(column - 1)):
            continue
        for row in rows[places[top] + 1 : places[top] + 1 + bottom - top]:
            if row.number > bottom or row.cell(column - 1):
                break
            row.cells.extend([""] * (column - len(row.cells)))
            row.cells[column - 1] = value
