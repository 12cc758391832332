"""Where deals and question draws get their randomness."""

import random
import secrets

from django.conf import settings

SEED_BITS = 63


def seed_for(purpose: str) -> int:
    """Return an unpredictable seed or, if `settings.SEED` is set, one fixed by it and `purpose`.

    Keep row ids out of `purpose`: they differ between two runs that should play alike.
    """
    if not settings.SEED:
        return secrets.randbits(SEED_BITS)
    return random.Random(f"{settings.SEED} {purpose}").getrandbits(SEED_BITS)
