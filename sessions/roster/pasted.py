"""Reading a list of names as it comes from an email, a document or a spreadsheet."""

import re
import unicodedata

_BULLET = r"[-*+>•◦‣⁃·●○▪■□☐☑✓✔➢➤→–—\uf0a7\uf0b7]"  # The last two are Word's.
_MARKER = re.compile(rf"^(?:(?:{_BULLET}|\[[ xX]?\]|[(#]?\d+(?:[.):]|\s)|[a-z][.)](?=\s))\s*)+")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_HEADING = re.compile(
    r"(?:(?:first|last|full|given|family|student|child|name|surname|nombre|apellido)s?[\s:]*)+"
    r"(?:\bgrade\b.*)?",
    re.IGNORECASE,
)


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", name)).split())


def names_in(text: str) -> list[str]:
    """One name a line. A repeated name is two children."""
    lines = [line for line in text.splitlines() if line.strip()]
    # "Lopez, Maya" is one child, but a lone line of three or more is a list.
    if len(lines) == 1 and lines[0].count(",") >= 2:
        lines = lines[0].split(",")
    names = [name for line in lines if (name := _name_on(line))]
    return names[1:] if len(names) > 1 and _HEADING.fullmatch(names[0]) else names


def _name_on(line: str) -> str:
    if re.match(r"o\t", line):  # Word's second-level bullet.
        line = line[2:]
    unmarked = _MARKER.sub("", _INVISIBLE.sub("", line).strip())
    cells = [tidy_name(cell).strip('",;') for cell in unmarked.split("\t")]
    worded = [cell for cell in cells if any(letter.isalpha() for letter in cell)]
    # The other columns of a class list hold grades, dates and addresses.
    namelike = [cell for cell in worded if not re.search(r"[\d@]", cell)]
    return " ".join(namelike or worded[:1])
