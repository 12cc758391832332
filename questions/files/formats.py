"""Recognize a file by what is in it, whatever its name says, and open it as a `Source`."""

import re

from questions.files.archive import xml_parts
from questions.files.decoding import decode
from questions.files.plain_text import read_text
from questions.files.source import (
    DAMAGED,
    EMPTY,
    MAX_BYTES,
    TOO_BIG,
    Report,
    Source,
    UnreadableFile,
)

SAVE_AGAIN = "Save it as .docx or .xlsx, or copy the questions and paste them instead."
PDF = "A PDF cannot be imported. Open it, copy the questions, and paste them instead."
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
        "This is a picture. Type or paste the questions instead.",
    ),
    (rb"(?i)\s*<(!doctype|html|\?xml|table)\b", f"This is a web page or XML. {SAVE_AGAIN}"),
    (
        rb'\s*(\[\s*)?\{\s*"',
        "This is a data file or a shortcut to Google Drive. "
        "Download the document as .docx or .xlsx, or paste the questions instead.",
    ),
)
UNREADABLE_NAMES = {
    "pdf": PDF,
    "doc": OLD_OFFICE,
    "xls": OLD_OFFICE,
    "docx": DAMAGED,
    "xlsx": DAMAGED,
}


def open_file(data: bytes, name: str) -> Source:
    if len(data) > MAX_BYTES:
        raise UnreadableFile(TOO_BIG)
    if data.startswith(b"PK\x03\x04"):
        return _with_text(_open_archive(data))
    for start, message in UNREADABLE:
        if re.match(start, data[:1024].removeprefix(b"\xef\xbb\xbf"), re.DOTALL):
            raise UnreadableFile(message)
    extension = name.rpartition(".")[2].casefold()
    if data and extension in UNREADABLE_NAMES:
        raise UnreadableFile(UNREADABLE_NAMES[extension])
    report = Report()
    text = decode(data, report)
    return _with_text(read_text(text, report, saved_as_table=extension in ("csv", "tsv")))


def open_pasted(text: str) -> Source:
    return open_file(text.encode(errors="replace"), "")


def _open_archive(data: bytes) -> Source:
    # The two libraries are slow to import, so each waits until a file needs it.
    parts = xml_parts(data)
    if "xl/workbook.xml" in parts:
        from questions.files.workbook import read_workbook

        return read_workbook(data, parts)
    if any(name.startswith("word/document") for name in parts):
        from questions.files.word import read_word

        return read_word(data, parts)
    raise UnreadableFile(f"This is not a Word or Excel file. {SAVE_AGAIN}")


def _with_text(source: Source) -> Source:
    if not any(block.rows for block in source.blocks):
        raise UnreadableFile(str(source.report.problems[0]) if source.report.problems else EMPTY)
    return source
