"""Word and Excel files are zip archives. These checks bound the time and memory of reading one."""

import io
import re
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from questions.files.source import (
    DAMAGED,
    MAX_CHARACTERS,
    PASTE_INSTEAD,
    TOO_MUCH,
    ParsedFile,
    UnreadableFile,
)

MAX_UNPACKED_BYTES = 20 * 1024 * 1024
MAX_PARTS = 2000
MAX_TAGS = 1_000_000  # A full deck with every field filled in has under half as many.
# Tags and attributes that are in memory together. openpyxl makes a large object of each.
MAX_HELD_FOR_WORD, MAX_HELD_FOR_EXCEL = 400_000, 150_000
NEITHER = "This is not a Word or Excel file. Save it as .docx or .xlsx, or paste the text instead."
_TEXT = re.compile(rb">[^<]+")
# Strict Open XML is the same text in other namespaces, which the libraries do not know.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"


def read_archive(data: bytes, width: int, for_cards: bool) -> ParsedFile:
    try:
        return _read(_unpacked(ZipFile(io.BytesIO(data))), width, for_cards)
    except UnreadableFile:
        raise
    except Exception as error:  # The zip, XML and Office libraries raise a dozen unrelated kinds.
        raise UnreadableFile(DAMAGED) from error


def _unpacked(archive: ZipFile) -> dict[str, bytes]:
    listed = archive.infolist()
    if sum(part.file_size for part in listed) > MAX_UNPACKED_BYTES:
        raise UnreadableFile(f"This file unpacks to more than 20 MB. {PASTE_INSTEAD}")
    if len(listed) > MAX_PARTS or {p.compress_type for p in listed} - {ZIP_STORED, ZIP_DEFLATED}:
        raise UnreadableFile(DAMAGED)
    # Asked for the declared size, zipfile inflates no more, so a false size gains nothing.
    xml = (part for part in listed if part.filename.endswith((".xml", ".rels")))
    return {p.filename: _STRICT.sub(_USUAL, archive.open(p).read(p.file_size)) for p in xml}


def _read(parts: dict[str, bytes], width: int, for_cards: bool) -> ParsedFile:
    is_excel = "xl/workbook.xml" in parts
    if not (is_excel or any(name.startswith("word/document") for name in parts)):
        raise UnreadableFile(NEITHER)
    if any(b"<!DOCTYPE" in xml for xml in parts.values()):
        raise UnreadableFile(DAMAGED)
    if (
        sum(xml.count(b"<") for xml in parts.values()) > MAX_TAGS
        or sum(map(_held, parts.items())) > (MAX_HELD_FOR_EXCEL if is_excel else MAX_HELD_FOR_WORD)
        or sum(len(t[0]) for xml in parts.values() for t in _TEXT.finditer(xml)) > MAX_CHARACTERS
    ):
        raise UnreadableFile(TOO_MUCH)
    # The two libraries are slow to import, so each waits until a file needs it.
    if is_excel:
        from questions.files.workbook import read_workbook

        return read_workbook(parts, width)
    from questions.files.word import read_word

    return read_word(parts, for_cards)


def _held(part: tuple[str, bytes]) -> int:
    """A sheet's rows and strings are read one at a time, and everything else all at once."""
    name, *pieces = part
    if re.match(r"xl/(worksheets/[^/]*$|sharedStrings)", name):
        pieces = re.split(rb"[/:](?:row|si)>", pieces[0])
    large = (xml for xml in pieces if len(xml) > 20_000)
    return len(pieces) + sum(xml.count(b"<") - xml.count(b"</") + xml.count(b"=") for xml in large)
