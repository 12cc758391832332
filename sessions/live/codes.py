"""Join codes, and the pictures that tell waiting tablets apart."""

import secrets

from sessions.live.models import Room
from sessions.roster.avatars import AVATARS

# No vowels, so no words; and none of 0/O/D/Q, 1/I/L, 2/Z, 5/S, 6/G, 8/B, U/V.
ALPHABET = "CFHJKMNPRTWXY3479"
LENGTH = 6


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _letter in range(LENGTH))
        if not Room.objects.filter(code=code).exists():
            return code


def tidy_code(typed: str) -> str:
    return "".join(character for character in typed.upper() if character.isalnum())


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"


def badge(number: int) -> tuple[str, str]:
    """A picture and its word. When the pictures run out, they come again with a number."""
    lap, index = divmod(number, len(AVATARS))
    picture, word = AVATARS[index]
    return picture, f"{word} {lap + 1}" if lap else str(word)
