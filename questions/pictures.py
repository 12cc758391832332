"""A picture on a card or a choice. A card holds each as one line of text, which is also exported:

    🐉
    A red kite | Una cometa roja [picture 0123456789abcdef0123456789abcdef]

The description is the card's and not the file's, so a stored face needs nothing but the file.
"""

import re
from collections.abc import Iterable, Sequence

from questions.emoji import known_emoji

MAX_DESCRIPTION = 120
NO_PICTURE = "-"  # Holds the place of a choice that has none.
KEY = "[0-9a-f]{32}"
UPLOAD = re.compile(rf"([^|]*)(?:\|(.*))?\[picture ({KEY})\]")


class BadPicture(ValueError):
    """The message says what to do instead."""


def checked(line: str) -> str:
    """The line as it is stored."""
    if line in ("", NO_PICTURE):
        return ""
    if upload := UPLOAD.fullmatch(line):
        descriptions = [text.strip() for text in (upload[1], upload[2] or "")]
        if not descriptions[0]:
            raise BadPicture("Describe the uploaded picture, for a child who cannot see it.")
        if max(map(len, descriptions)) > MAX_DESCRIPTION:
            raise BadPicture(f"Keep a picture’s description to {MAX_DESCRIPTION} characters.")
        return f"{' | '.join(filter(None, descriptions))} [picture {upload[3]}]"
    if emoji := known_emoji(line):
        return emoji
    raise BadPicture(
        f"“{line[:40]}” is not a single emoji that older tablets can show. "
        "Choose one in the card editor, or upload a picture there."
    )


def upload_keys(lines: Iterable[str]) -> list[str]:
    return list(
        dict.fromkeys(found[3] for found in map(UPLOAD.fullmatch, map(str.strip, lines)) if found)
    )


def from_lines(text: str) -> tuple[str, ...]:
    return tuple("" if line == NO_PICTURE else line for line in text.splitlines())


def as_lines(pictures: Sequence[str]) -> str:
    return "\n".join(line or NO_PICTURE for line in pictures)


def fitted(pictures: Sequence[str], choices: Sequence[str]) -> tuple[str, ...]:
    """One for each choice, or none at all."""
    each = (*pictures, *[""] * len(choices))[: len(choices)]
    return each if any(each) else ()


def following(pictures: Sequence[str], old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    """A picture stays with its choice when that is moved, or is reworded where it stands."""
    of_choice = dict(zip(old, pictures, strict=False))
    if len(old) == len(new):
        reworded = [(was, now) for was, now in zip(old, new, strict=True) if was not in new]
        of_choice = {now: of_choice.get(was, "") for was, now in reworded} | of_choice
    return fitted([of_choice.get(choice, "") for choice in new], new)
