"""Bytes to text, with one kind of line end."""

import re

import chardet

from questions.files.source import DAMAGED, MAX_BYTES, Report, UnreadableFile

# What Excel and Notepad save. Among all that chardet knows, it misreads a short list too often.
USUAL = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
RARE = ("mac-roman", "cp850", "cp1251", "cp1253", "cp1255", "cp1256", "gb18030", "cp932", "cp949")
GUESSED = (
    "This file does not say how its letters were saved, so that is a guess. If any look wrong, "
    "save it as .xlsx or “CSV UTF-8”, or paste the text instead."
)
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")


def decode(data: bytes, report: Report) -> str:
    encoding = chardet.detect(
        data, max_bytes=MAX_BYTES, include_encodings=USUAL + RARE, compat_names=False
    )["encoding"]
    if not encoding:
        raise UnreadableFile(DAMAGED)
    if encoding in RARE:
        report.problem("", GUESSED)
    return _LINE_END.sub("\n", data.decode(encoding, "replace"))
