"""The emoji that every supported tablet can draw. A newer one would show as an empty box."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

_STYLE = "\ufe0f"  # Asks for the colored form. Keyboards differ in whether they send it.
_SKIN_TONE = re.compile("(?<=.)[\U0001f3fb-\U0001f3ff]")
# Drawn in one color up to iOS 15.3, so a tone after them would show as a square of its own.
_WITHOUT_TONES = ("🤝", "👪", "👯", "🤼")


class Emoji(NamedTuple):
    text: str
    shelf: str
    name: str
    words: str


@cache
def all_emoji() -> dict[str, Emoji]:
    lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    found = (Emoji(*line.split("\t")) for line in lines if not line.startswith("# "))
    return {emoji.text.replace(_STYLE, ""): emoji for emoji in found}


def known_emoji(text: str) -> str:
    """In its standard spelling, or nothing if the text is not one emoji that is old enough."""
    plain = _SKIN_TONE.sub("", text)
    emoji = all_emoji().get(plain.replace(_STYLE, ""))
    if not emoji:
        return ""
    has_tone = plain != text and emoji.shelf == "People" and not text.startswith(_WITHOUT_TONES)
    return text if has_tone and len(text) <= 2 * len(emoji.text) else emoji.text
