"""Anki's text export, whose first lines say how to read the rest."""

import html
import re

from questions.files.delimited import read_delimited, separator_of
from questions.files.source import Block, FileRow

HEADER = re.compile(
    r"(?:#(?:separator|html|tags|columns|notetype|deck|guid|if matches)(?: column)?:.*\n)++", re.I
)


def read_anki(header: str, notes: str) -> Block:
    """As a table with column names. Anki's own IDs and note types are no part of a card."""
    said = {name.casefold(): value for name, value in re.findall(r"#(.*?):(.*)", header)}
    mark = "\t" if "\t" in notes else separator_of(notes)
    block = read_delimited("\n" * header.count("\n") + notes, mark)
    kinds = {said.get(f"{kind} column", "").strip(): kind for kind in ("guid", "notetype", "deck")}
    for row in block.rows:
        for index, cell in enumerate(row.cells[:50]):
            if kind := kinds.get(str(index + 1)):
                row.cells[index] = cell.rpartition("::")[2] if kind == "deck" else ""
            elif said.get("html", "").strip().casefold() != "false":
                cell = re.sub(r"</?(br|div|p|li)\b[^<>]*>|\[sound:[^\[\]]*\]", " ", cell)
                row.cells[index] = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", cell))
    fields = iter(["Question", "Back"])
    places = map(str, range(1, 2 + min(50, max((len(r.cells) for r in block.rows), default=0))))
    names = ["Topic" * (kinds[n] == "deck") if n in kinds else next(fields, "") for n in places]
    block.rows = [FileRow(header.count("\n"), names), *(row for row in block.rows if row.filled)]
    return block
