"""Reading a list of names as it comes from an email, a document or a spreadsheet."""

import re
from contextlib import suppress

from django.core.exceptions import ValidationError

from questions.files.source import UnreadableFile
from sessions.roster.class_lists.headings import candidates
from sessions.roster.class_lists.reader import ClassList
from sessions.roster.names import (
    is_a_status,
    is_a_suffix,
    tells_something_private,
    tidy_name,
    unmarked,
)

MORE_THAN_NAMES = (
    "This has more than names in it, and the other children would see it. "
    "Type only the names, or choose “From a class list” and pick the columns there."
)


def names_in(text: str) -> list[str]:
    """One name a line. A repeated name is two children. Raises ValidationError if in doubt."""
    with suppress(UnreadableFile):
        found = ClassList(text.encode("utf-8-sig", "replace"))
        if len(found.tables[0].headings) > 1:
            return _names_in_table(found)
    lines = [line for line in text.splitlines() if line.strip()]
    # "Lopez, Maya" is one child, but a lone line of three or more is a list.
    if len(lines) == 1 and lines[0].count(",") >= 2 and "\t" not in lines[0]:
        lines = lines[0].split(",")
        if any(is_a_status(line.strip()) for line in lines):
            raise ValidationError(MORE_THAN_NAMES)
    if len(lines) > 1 and candidates(lines[0].split("\t")).keys() & {"full", "first"}:
        del lines[0]
    return [name for line in lines if (name := _name_on(line))]


def _names_in_table(found: ClassList) -> list[str]:
    entries = found.entries()
    for entry in entries:
        if entry.left_out:
            advice = "Delete that line, or choose “From a class list”."
            raise ValidationError(f"{entry.where}: {entry.left_out}. {advice}")
    if found.report.problems:
        raise ValidationError(str(found.report.problems[0]))
    return [entry.child.name for entry in entries]


def _name_on(line: str) -> str:
    cells = [tidy_name(cell).strip('" ') for cell in re.split(r"[\t,;|]", unmarked(line))]
    worded = [cell for cell in cells if any(map(str.isalpha, cell))]
    # The other columns of a class list hold grades, dates, addresses and statuses.
    namelike = [cell for cell in worded if not re.search(r"[\d@]", cell) and not is_a_status(cell)]
    parts = namelike or worded[:1]
    is_last_first = ", " in line and "\t" not in line
    name = (", " if is_last_first else " ").join(parts)
    # After a whole name, or among statuses, a second cell may be a teacher or a diagnosis.
    is_whole = parts and " " in parts[0] and not is_last_first
    most = 1 if is_whole or any(map(is_a_status, worded)) else 2
    if sum(not is_a_suffix(part) for part in parts) > most or tells_something_private(name):
        raise ValidationError(MORE_THAN_NAMES)
    return name
