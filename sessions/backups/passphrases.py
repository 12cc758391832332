"""Passphrases that a person can copy by hand."""

import secrets
import textwrap

from sessions.staff.accounts import CODE_CHARACTERS

# About 93 bits, in a shape that differs from a recovery code's.
GROUPS, GROUP_LENGTH = 4, 5


def new_passphrase() -> str:
    characters = (secrets.choice(CODE_CHARACTERS) for _ in range(GROUPS * GROUP_LENGTH))
    return as_printed("".join(characters))


def as_printed(typed: str) -> str:
    """Letter case, spaces and dashes do not count in a passphrase that Circledeck made."""
    bare = "".join(filter(str.isalnum, typed)).upper()
    if len(bare) == GROUPS * GROUP_LENGTH and set(bare) <= set(CODE_CHARACTERS):
        return "-".join(textwrap.wrap(bare, GROUP_LENGTH))
    return typed
