"""Tables as files that Excel opens with accents intact, and in which text never runs."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime, time

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Rows = Iterable[Sequence[object]]

_WIDEST = 60  # A column, in characters.
# Text that already has apostrophes before the sign gets one more, so the guard can be undone.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_UNBROKEN = re.compile(r"\S{300}")  # A file in base 64. Wrapped, it would fill the window.
_ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel reads _x0041_ as "A", unless its underscore is itself escaped.
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def csv_bytes(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_csv_value(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def xlsx_bytes(title: str, rows: Rows) -> bytes:
    """One sheet, with the first row as its header. Times are written in the zone they came in."""
    from openpyxl import Workbook  # Slow to import, and most runs never need it.
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.active
    sheet.title = _sheet_name(title)
    sheet.freeze_panes = "A2"
    bold, wrapped = Font(bold=True), Alignment(wrap_text=True, vertical="top")
    widths: dict[int, int] = {}
    for line, row in enumerate(rows, start=1):
        # Styling a cell is slow, and a row of one line looks the same without it.
        wraps = any(isinstance(v, str) and (len(v) > _WIDEST or "\n" in v) for v in row)
        for column, value in enumerate(row, start=1):
            if value is None or value == "":
                continue
            cell = sheet.cell(line, column, _xlsx_value(value))
            if isinstance(value, str):
                cell.data_type = "s"  # Else openpyxl makes a formula of text that begins with "=".
                if _FORMULA.match(value):
                    cell.quotePrefix = True  # It stays text even after an edit in Excel.
            if wraps and not _UNBROKEN.match(str(value)):
                cell.alignment = wrapped
            if line == 1:
                cell.font = bold
            widths[column] = max(widths.get(column, 8), min(len(str(value)), _WIDEST))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = width + 3
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def without_formula_guard(text: str) -> str:
    """Undo what `csv_bytes` does to text that could be taken for a formula."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _sheet_name(title: str) -> str:
    """Excel allows 31 UTF-16 units, no apostrophe at either end, and keeps “History” for itself."""
    name = re.sub(r"[\[\]:*?/\\\s]+", " ", _legal(title)).replace("_x", " x").strip(" '")
    name = name.encode("utf-16-le")[:62].decode("utf-16-le", "ignore").strip(" '")
    return f"{name} 1" if name.casefold() == "history" else name or "Sheet"


def _legal(text: str) -> str:
    return _ILLEGAL_IN_XML.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def _csv_value(value: object) -> object:
    if isinstance(value, datetime):
        return value.replace(tzinfo=None).isoformat(" ", "seconds")
    if isinstance(value, str):
        text = _legal(value)
        return f"'{text}" if _FORMULA.match(text) else text
    return value


def _xlsx_value(value: object) -> object:
    if isinstance(value, datetime | time):
        return value.replace(tzinfo=None)  # Excel has no time zones.
    if isinstance(value, str):
        return _LOOKS_ESCAPED.sub("_x005F_", _legal(value))
    return value
