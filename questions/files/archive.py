"""Word and Excel files are zip archives. These checks bound the time and memory of reading one."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from questions.files.source import DAMAGED, TOO_MUCH, UnreadableFile

MAX_UNPACKED_BYTES = 20 * 1024 * 1024
MAX_TAGS = 1_000_000  # A full deck with every field filled in has under half as many.
MAX_PARTS = 2000
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


def unpacked(data: bytes) -> dict[str, bytes]:
    with refusing_damage(), ZipFile(io.BytesIO(data)) as archive:
        listed = archive.infolist()
        if sum(part.file_size for part in listed) > MAX_UNPACKED_BYTES:
            raise UnreadableFile(f"This file unpacks to more than 20 MB. {TOO_MUCH}")
        if len(listed) > MAX_PARTS or any(
            part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in listed
        ):
            raise UnreadableFile(DAMAGED)
        # Asked for no more than the declared size, zipfile inflates no more than that.
        return {part.filename: archive.open(part).read(part.file_size) for part in listed}


def checked(parts: dict[str, bytes], most_nodes: int) -> io.BytesIO:
    """The archive for a library to open, unless it has more tags and attributes than there is room.

    Strict Open XML is the same text in other namespaces, so it gets the ones the libraries know.
    """
    if any(b"<!DOCTYPE" in xml for name, xml in parts.items() if name.endswith((".xml", ".rels"))):
        raise UnreadableFile(DAMAGED)
    tags = sum(xml.count(b"<") for xml in parts.values())
    if tags > MAX_TAGS or sum(_nodes_held(*part) for part in parts.items()) > most_nodes:
        raise UnreadableFile(f"This file has too much in it to read. {TOO_MUCH}")
    file = io.BytesIO()
    with ZipFile(file, "w") as usual:
        for name, xml in parts.items():
            usual.writestr(name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml))
    return file


def _nodes_held(name: str, xml: bytes) -> int:
    """A sheet's rows and strings are read one at a time, and everything else is held at once."""
    pieces = [] if "/media/" in name else [xml]
    if re.match(r"xl/(worksheets/[^/]*$|sharedStrings)", name):
        pieces = [piece for piece in re.split(rb"[/:](?:row|si)>", xml) if len(piece) > 20_000]
    return sum(piece.count(b"<") - piece.count(b"</") + piece.count(b"=") for piece in pieces)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except UnreadableFile:
        raise
    except Exception as error:  # The zip, XML and Office libraries raise a dozen unrelated kinds.
        raise UnreadableFile(DAMAGED) from error
