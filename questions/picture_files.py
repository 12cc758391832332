"""Uploads travel in an export's last columns, so that one file takes a deck to another computer."""

import base64
import io
import re
from collections.abc import Sequence
from contextlib import suppress

from questions import uploads
from questions.cards import Card
from questions.files.headers import PICTURE_FILE
from questions.files.source import ParsedFile, UnreadableFile
from questions.models import Upload
from questions.pictures import KEY, NO_PICTURE, BadPicture, upload_keys
from questions.redrawing import SIDES, redrawn

MAX_FILES = 500
_FILE = re.compile(rf"picture-file:({KEY}):(.*)")
NOT_HERE = "An uploaded picture is neither in this file nor on this computer, so it is left out."


def with_files(rows: list[list[object]], cards: Sequence[Card]) -> list[list[object]]:
    """The header and a row for each card. A file goes beside the first card that has it."""
    keys = [upload_keys(card.pictures) for card in cards]
    unsent = Upload.objects.in_bulk({key for of_card in keys for key in of_card})
    files = [[_cell(unsent.pop(key)) for key in of_card if key in unsent] for of_card in keys]
    width = max(map(len, files), default=0)
    header = [f"{PICTURE_FILE} {number + 1}" for number in range(width)]
    return [
        [*row, *cells, *[""] * (width - len(cells))]
        for row, cells in zip(rows, [header, *files], strict=True)
    ]


def take_files(source: ParsedFile) -> None:
    """Stores the source's files and takes them out of it, with any picture that has no file."""
    cells = [
        (block.where(row), row.cells, index)
        for block in source.blocks
        for row in block.rows
        for index, cell in enumerate(row.cells)
        if "picture" in cell
    ]
    files = {}
    for _, row, index in cells:
        if file := _FILE.fullmatch(row[index].strip()):
            files[file[1]], row[index] = file[2], ""
    if len(files) > MAX_FILES:
        raise UnreadableFile(f"This has over {MAX_FILES} pictures. Split it and import each part.")
    lost = uploads.missing(line for _, row, index in cells for line in row[index].splitlines())
    for key in lost & files.keys():
        with suppress(BadPicture, ValueError):
            sent = io.BytesIO(base64.b64decode(files[key]))
            content = redrawn(sent, max_pixels=SIDES[0] ** 2)
            Upload.objects.get_or_create(key=key, defaults={"content": content})
            lost.remove(key)
    for where, row, index in cells:
        lines = row[index].splitlines()
        kept = [line if lost.isdisjoint(upload_keys([line])) else NO_PICTURE for line in lines]
        if kept != lines:
            row[index] = "\n".join(kept)
            source.report.problem(where, NOT_HERE)


def _cell(upload: Upload) -> str:
    return f"picture-file:{upload.key}:{base64.b64encode(upload.content).decode()}"
