"""`circledeck roster read FILE`: show the children that a class list holds, and store nothing."""

from questions.files.command import Found, read_command
from sessions.roster.class_lists.reader import ClassList


def main(argv: list[str]) -> int:
    return read_command(argv, "roster", "children", "a CSV, TSV, .xlsx or .docx list", _read)


def _read(data: bytes, name: str) -> Found:
    found = ClassList(data, name)
    children = [child._asdict().items() for child in found.children()]
    return [{fact: value for fact, value in child if value} for child in children], found.report
