"""Word and Excel files are zip archives. These checks come before any slow parsing."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from questions.files.source import DAMAGED, MAX_UNPACKED_BYTES, PASTE_INSTEAD, UnreadableFile

# A full deck with every field filled in has under half as many.
MAX_TAGS = 1_000_000
MAX_PARTS = 2000
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


def xml_parts(data: bytes) -> dict[str, bytes]:
    with refusing_damage(), ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile stops inflating at the declared size, so a false one gains nothing.
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise UnreadableFile(f"This file unpacks to more than 50 MB. {PASTE_INSTEAD}")
        if len(parts) > MAX_PARTS or any(
            part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts
        ):
            raise UnreadableFile(DAMAGED)
        return {p.filename: archive.read(p) for p in parts if p.filename.endswith(".xml")}


def in_usual_dialect(data: bytes, parts: dict[str, bytes]) -> bytes:
    """Strict Open XML is the same text in other namespaces, which the libraries do not know."""
    if not any(_STRICT.search(xml[:2000]) for xml in parts.values()):
        return data
    file = io.BytesIO()
    with refusing_damage(), ZipFile(io.BytesIO(data)) as strict, ZipFile(file, "w") as usual:
        for name in set(strict.namelist()):
            content = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", strict.read(name))
            usual.writestr(name, content)
    return file.getvalue()


def check_workload(parts: dict[str, bytes]) -> None:
    if any(b"<!DOCTYPE" in xml for xml in parts.values()):
        raise UnreadableFile(DAMAGED)
    if sum(xml.count(b"<") for xml in parts.values()) > MAX_TAGS:
        raise UnreadableFile(f"This file has too much in it to read. {PASTE_INSTEAD}")


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except UnreadableFile:
        raise
    except Exception as error:  # The zip, XML and Office libraries raise a dozen unrelated kinds.
        raise UnreadableFile(DAMAGED) from error
