"""Secrets that a person copies by hand, and reads from paper perhaps years later."""

import secrets
import textwrap

# None looks like another.
CHARACTERS = "ACDEFGHJKMNPQRTUVWXY34679"
RECOVERY_CODE = 6, 4  # Groups, and characters in each.
PASSPHRASE = 4, 5  # About 93 bits.


def new_code(groups: int, length: int) -> str:
    return _grouped("".join(secrets.choice(CHARACTERS) for _ in range(groups * length)), length)


def bare(typed: str) -> str:
    """Letter case, spaces and dashes do not count."""
    return "".join(filter(str.isalnum, typed)).upper()


def as_printed(typed: str) -> str:
    """Unchanged, unless it is a passphrase that Circledeck could have made."""
    code, (groups, length) = bare(typed), PASSPHRASE
    is_ours = len(code) == groups * length and set(code) <= set(CHARACTERS)
    return _grouped(code, length) if is_ours else typed


def _grouped(code: str, length: int) -> str:
    return "-".join(textwrap.wrap(code, length))
