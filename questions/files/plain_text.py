"""Typed lists, CSV and TSV. The hard part is telling a separator from a comma in a sentence."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from questions.files.headers import header_score
from questions.files.source import (
    MAX_COLUMNS,
    MAX_LIST_LINES,
    MAX_TABLE_ROWS,
    TOO_MANY,
    TOO_WIDE,
    Block,
    Report,
    Row,
    Source,
    UnreadableFile,
)
from questions.files.wording import LETTER, MARKER, ends_sentence, mostly, quoted
from questions.spreadsheets import without_formula_guard

SEPARATORS = "\t;,|"
SAMPLE = 30_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)', re.I)
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_MARKDOWN_RULE = re.compile(r"^(?:\|[-:| ]+\||```\w*)$", re.M)
_QUOTED_LIST = re.compile(r"^>[> ]*+(?:[-*•]|\d+[.)]) ", re.M)
_AS_IN_PROSE = (" ", '"', "”", "’", "'")  # What follows a comma within a sentence.


class Field(NamedTuple):
    text: str
    in_quotes: bool


class Record(NamedTuple):
    line: int
    fields: list[Field]


def read_text(text: str, report: Report, *, saved_as_table: bool = False) -> Source:
    text = _MARKDOWN_RULE.sub("", _LINE_END.sub("\n", text))
    if hint := _EXCEL_HINT.match(text):
        rows = _table_rows(text[hint.end() :], hint[1], report)
    elif separator := _separator(text.lstrip("\n")[:SAMPLE], saved_as_table):
        rows = _table_rows(text, separator, report)
    else:
        rows = _list_rows(text)
    return Source([Block(rows)], report)


def _records(text: str, separator: str) -> Iterator[Record]:
    """Like `csv.reader`, but a stray quote is kept as text and cannot swallow the next lines."""
    mark = re.escape(separator)
    blank_lines = re.compile(rf"[\s{mark}]*\n")
    field = re.compile(
        rf'(?: *+"((?:[^"]++|"")*+)" *|([^{mark}\n]*+))(?:([ {mark}]*+(?:\n|\Z))|{mark})'
    )
    position, line = 0, 1
    while position < len(text):
        start = position
        fields: list[Field] = []
        if blank := blank_lines.match(text, position):
            position = blank.end()
        while not blank and (found := field.match(text, position)):
            inside, bare, end = found.groups()
            fields.append(
                Field(bare if inside is None else inside.replace('""', '"'), bare is None)
            )
            position = found.end()
            if end is not None or len(fields) > MAX_COLUMNS:
                break
        if len(fields) > MAX_COLUMNS:
            yield Record(line, fields)
            return  # It will be refused, and the rest of the line could be megabytes.
        if any(field.text.strip() for field in fields):
            yield Record(line, fields)
        line += text.count("\n", start, position)


def _separator(sample: str, saved_as_table: bool) -> str | None:
    parsed = {mark: list(islice(_records(sample, mark), 100)) for mark in SEPARATORS}
    evidence = {mark: _evidence(parsed[mark], mark) for mark in SEPARATORS}
    best = max(evidence, key=evidence.__getitem__)
    if evidence[best] > 0.5:
        return best
    # A single column from a spreadsheet, whose cells may be quoted or followed by empty ones.
    for mark in ",;\t":
        fields = [field for record in parsed[mark] for field in record.fields]
        needs_quotes = any(f.in_quotes and re.search(f'[{mark}"\n]', f.text) for f in fields)
        is_padded = mostly(sample.splitlines(), re.compile(f"{mark}$").search)
        if len(fields) == len(parsed[mark]) and (needs_quotes or is_padded):
            return mark
    is_quoted = any(record.fields[0].in_quotes for record in parsed["\t"])
    return "\t" if saved_as_table and is_quoted and "\t" not in sample else None


def _evidence(records: list[Record], separator: str) -> float:
    """The share of lines that this separator splits convincingly, plus more for a header."""
    split = [r for r in records if len(r.fields) > 1 and not _is_list_item(r, separator)]
    header = max((header_score([f.text for f in r.fields]) for r in split[:30]), default=0)
    convincing = sum(_is_convincing(record.fields, separator) for record in split)
    # Lines above the first split one may be titles, and count for little.
    above = records.index(split[0]) if len(split) > 1 else 0
    # No sentence has a separator straight after its question mark, so a few of those settle it.
    certain = sum(record.fields[0].text.endswith("?") for record in split)
    share = (convincing + 4 * certain) / max(1, len(records) - min(above, 5))
    return share + (10 * header if header >= 3 else 0)


def _is_list_item(record: Record, separator: str) -> bool:
    """A list pasted from Word has tabs before and after each bullet."""
    filled = [field.text for field in record.fields if field.text.strip()]
    if separator != "\t" or len(filled) not in (1, 2):
        return False
    bullet = filled[0].strip() + "\t"
    return len(filled) == 1 or bool(MARKER.fullmatch(bullet) or LETTER.fullmatch(bullet))


def _is_convincing(fields: list[Field], separator: str) -> bool:
    if separator in "\t|" or any(field.in_quotes for field in fields):
        return True
    before, after = fields[-2].text, fields[-1].text
    if ends_sentence(fields[0].text) or fields[0].text.strip().isdigit():
        return not after.startswith(" ") or not after.strip()[:1].islower()
    if after[:1].islower() and ends_sentence(after) and " " in before:
        return False  # A comma that was typed without its space.
    if not after.startswith(_AS_IN_PROSE):
        return not (before[-1:].isdigit() and after[:3].isdigit())  # As in “1,000”.
    return ends_sentence(before) or not all(f.text.startswith(_AS_IN_PROSE) for f in fields[1:])


def _table_rows(text: str, separator: str, report: Report) -> list[Row]:
    records = []
    for record in _records(text, separator):
        if len(record.fields) > MAX_COLUMNS:
            raise UnreadableFile(TOO_WIDE)
        records.append(record)
        if len(records) > MAX_TABLE_ROWS:
            raise UnreadableFile(TOO_MANY)
    if separator in ",;":
        _mend_split_sentences(records, separator, report)
    for line, fields in records:
        for field in fields:
            if not field.in_quotes and field.text.startswith('"') and field.text.count('"') % 2:
                report.problem(f"Line {line}", f"{quoted(field.text)} has no closing quote mark.")
    return [Row(line, [without_formula_guard(f.text) for f in fields]) for line, fields in records]


def _mend_split_sentences(records: list[Record], separator: str, report: Report) -> None:
    """Somebody who types CSV by hand does not put quotes round a question that has a comma."""
    tables = [record.fields for record in records if len(record.fields) > 1]
    if not tables:
        return
    widths = Counter(map(len, tables))
    header = max(tables[:30], key=lambda fields: header_score([f.text for f in fields]))
    has_header = header_score([field.text for field in header]) >= 3
    width = len(header) if has_header else max(widths, key=lambda w: (widths[w], -w))
    is_spaced = all(field.in_quotes or field.text[:1] in " " for field in header[1:])
    for line, fields in records:
        count = len(fields)
        for index in range(count - 1, 0, -1):
            before, after = fields[index - 1], fields[index]
            if before.in_quotes or after.in_quotes or not after.text.startswith(" "):
                continue
            runs_on = after.text[1:2].islower() and not ends_sentence(before.text)
            if len(fields) > width:
                joins = runs_on or not (is_spaced or ends_sentence(before.text))
            else:
                joins = runs_on and not is_spaced and ends_sentence(after.text)
            if joins and before.text.strip():
                fields[index - 1 : index + 1] = [Field(before.text + separator + after.text, False)]
        if len(fields) < count:
            report.problem(
                f"Line {line}",
                f"A “{separator}” here could start a new column. It was read as part of the text.",
            )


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
