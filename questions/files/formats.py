"""Recognize a file by what is in it, whatever its name says, and open it as a `Source`."""

import re

from questions.files.archive import in_usual_dialect, xml_parts
from questions.files.decoding import decode
from questions.files.delimited import read_delimited, separator_of
from questions.files.plain_text import read_text
from questions.files.source import (
    DAMAGED,
    EMPTY,
    MAX_BYTES,
    TOO_BIG,
    Report,
    Source,
    TooLong,
    UnreadableFile,
)

SAVE_AGAIN = "Save it as .docx or .xlsx, or copy the text and paste it instead."
PDF = "A PDF cannot be imported. Open it, copy the {things}, and paste them instead."
OLD_OFFICE = (
    "This is an old Word or Excel file (.doc or .xls), or one with a password. "
    "Open it and save it as .docx or .xlsx, without a password."
)
UNREADABLE = (
    (rb"\s*%PDF-", PDF),
    (rb"\xd0\xcf\x11\xe0", OLD_OFFICE),
    (rb"\{\\rtf", f"This is a Rich Text file. {SAVE_AGAIN}"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp",
        "This is a picture. Type or paste the {things} instead.",
    ),
    (rb"(?i)\s*<(!doctype|html|\?xml|table)\b", f"This is a web page or XML. {SAVE_AGAIN}"),
    (
        rb'\s*(\[\s*)?\{\s*"',
        "This is a data file or a shortcut to Google Drive. "
        "Download the document as .docx or .xlsx, or paste the {things} instead.",
    ),
)
UNREADABLE_NAMES = {
    "pdf": PDF,
    "doc": OLD_OFFICE,
    "xls": OLD_OFFICE,
    "docx": DAMAGED,
    "xlsx": DAMAGED,
}


def open_table(data: bytes, name: str = "") -> Source:
    """A CSV, TSV or Excel file as rows of cells, in a block for each sheet. It knows no cards."""
    _refuse_unreadable(data, name, "rows")
    if _is_archive(data):
        return _with_text(_open_archive(data))
    report = Report()
    text = decode(data, report)
    return _with_text(Source([read_delimited(text, separator_of(text))], report))


def open_file(data: bytes, name: str = "") -> Source:
    """A deck file, which can also be a list."""
    _refuse_unreadable(data, name, "questions")
    try:
        if _is_archive(data):
            return _with_text(_open_archive(data))
        report = Report()
        is_csv = name.casefold().endswith((".csv", ".tsv"))
        return _with_text(Source(read_text(decode(data, report), saved_as_table=is_csv), report))
    except TooLong:
        raise TooLong("cards") from None


def _is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _refuse_unreadable(data: bytes, name: str, things: str) -> None:
    if len(data) > MAX_BYTES:
        raise UnreadableFile(TOO_BIG)
    start = data[:1024].removeprefix(b"\xef\xbb\xbf")
    message = next((advice for mark, advice in UNREADABLE if re.match(mark, start, re.S)), None)
    message = message or UNREADABLE_NAMES.get(name.rpartition(".")[2].casefold())
    if message and data and not _is_archive(data):
        raise UnreadableFile(message.format(things=things))


def _open_archive(data: bytes) -> Source:
    # The two libraries are slow to import, so each waits until a file needs it.
    parts = xml_parts(data)
    if "xl/workbook.xml" in parts:
        from questions.files.workbook import read_workbook

        return read_workbook(in_usual_dialect(data, parts), parts)
    if any(name.startswith("word/document") for name in parts):
        from questions.files.word import read_word

        return read_word(in_usual_dialect(data, parts), parts)
    raise UnreadableFile(f"This is not a Word or Excel file. {SAVE_AGAIN}")


def _with_text(source: Source) -> Source:
    if not any(block.rows for block in source.blocks):
        raise UnreadableFile(str(source.report.problems[0]) if source.report.problems else EMPTY)
    return source
