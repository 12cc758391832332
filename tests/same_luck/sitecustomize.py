"""Python runs this as each server that a test starts comes up. See `_same_luck` in conftest.py."""

import secrets

secrets.randbits = lambda bits: 5249979066121302517
