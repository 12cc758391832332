"""Where the words are inside a field's value, for each way in which text is stored.

A shape calls `visit(path, text)` for every text in a value, and returns the value with whatever
`visit` gave back in those places. So one function serves both reading and rewriting.
"""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

from questions.pictures import UPLOAD

Path = tuple[str | int, ...]
Visit = Callable[[Path, str], str]
Shape = Callable[[Any, Visit], Any]

# The parts of a signed block that are in somebody's own words, by the block's kind.
_WORDED = {"detail": ("text",), "text": ("text",), "quote": ("label", "text")}


def plain(value: str, visit: Visit) -> str:
    return visit((), value)


def lines(value: str, visit: Visit) -> str:
    return "\n".join(visit((index,), line) for index, line in enumerate(value.splitlines()))


def picture_lines(value: str, visit: Visit) -> str:
    """Visit the English and Spanish description of each uploaded picture, and never its key."""

    def described(path: Path, line: str) -> str:
        if not (upload := UPLOAD.fullmatch(line)):
            return line
        english = visit((*path, "en"), upload[1].strip())
        spanish = visit((*path, "es"), (upload[2] or "").strip())
        return f"{' | '.join(filter(None, (english, spanish)))} [picture {upload[3]}]"

    return lines(value, described)


def json_strings(value: Any, visit: Visit, path: Path = ()) -> Any:
    """Visit every string in lists and dictionaries, at any depth, but not the keys."""
    match value:
        case str():
            return visit(path, value)
        case list():
            return [json_strings(each, visit, (*path, index)) for index, each in enumerate(value)]
        case dict():
            return {key: json_strings(each, visit, (*path, key)) for key, each in value.items()}
    return value


def faces(value: Any, visit: Visit) -> Any:
    """Visit the words of each stored `Face`, and not its language code or a picture's key."""
    codes = ("language", "key", "emoji")
    return json_strings(value, lambda path, text: text if path[-1] in codes else visit(path, text))


def last_topics(value: Any, visit: Visit) -> Any:
    """Visit the topics in a group's last choices, and not its game or that game's options."""

    def selected(path: Path, text: str) -> str:
        return visit(path, text) if path[0] == "selection" else text

    return json_strings(value, selected)


def signed_blocks(value: Any, visit: Visit) -> Any:
    """Visit what people wrote in a signed note, and not the facts that Circledeck worded."""

    def worded(path: Path, text: str) -> str:
        return visit(path, text) if path[1] in _WORDED.get(value[path[0]]["kind"], ()) else text

    return json_strings(value, worded)


def packed_json(value: str, visit: Visit) -> str:
    """Visit the strings of JSON that is kept in a text column. For reading only."""
    json_strings(json.loads(value), visit)
    return value


def query_string(value: str, visit: Visit) -> str:
    """Visit the decoded names and values of a stored form. For reading only."""
    json_strings([list(pair) for pair in parse_qsl(value)], visit)
    return value
