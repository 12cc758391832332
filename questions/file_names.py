"""Names for downloads, which may hold a deck's or a child's name as it was typed."""

import re
import unicodedata

_RESERVED = re.compile(r'[\s\x00-\x1f\x7f-\x9f<>:"/\\|?*]+')


def file_name(words: str, extension: str) -> str:
    """Return a name without what a file system refuses, or any character that cannot be seen.

    One that turns the direction of text, such as U+202E, could disguise the extension.
    """
    visible = "".join(each for each in words if unicodedata.category(each) != "Cf")
    return f"{_RESERVED.sub(' ', visible).strip(' .') or 'Circledeck'}.{extension}"
