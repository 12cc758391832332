from datetime import UTC, datetime

import pytest
from django.utils import timezone


@pytest.fixture
def october_22(monkeypatch):
    """A Wednesday. That October has 23 weekdays, and that September 22."""
    monkeypatch.setattr(timezone, "now", lambda: datetime(2025, 10, 22, 18, tzinfo=UTC))
