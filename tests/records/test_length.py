from datetime import UTC, datetime, timedelta

import pytest

from sessions.records.length import measure

TEN = datetime(2026, 3, 3, 10, tzinfo=UTC)


def taps(first, last):
    return list(range(first, last + 1, 2))


@pytest.mark.parametrize(
    ("after_the_start", "minutes", "is_estimate"),
    [
        pytest.param([*taps(1, 27), 28], 28, False, id="as usual"),
        pytest.param([*taps(1, 55), 56], 56, False, id="busy, and long past its plan"),
        pytest.param([*taps(1, 9), 32], 32, True, id="a talk with the cards down"),
        pytest.param([*taps(1, 25), 235], 25, True, id="ended hours late"),
        pytest.param([*taps(2, 10), 28, 30, 235], 30, True, id="a talk, and ended hours late"),
        pytest.param([*taps(2, 14), *taps(50, 60), 61], 25, True, id="asleep in the middle"),
        pytest.param([*taps(2, 20), *taps(-38, -30)], 28, True, id="clock set back"),
        pytest.param([-30], 30, True, id="clock set back, and no taps"),
        pytest.param([900], 30, True, id="overnight, and no taps"),
        pytest.param([], 30, True, id="never touched"),
        pytest.param([*taps(2, 20), *taps(1440, 1450)], 20, True, id="tapped the next day"),
    ],
)
def test_the_length_of_a_session_planned_for_30_minutes(after_the_start, minutes, is_estimate):
    moments = [TEN + timedelta(minutes=minute) for minute in (0, *after_the_start)]
    length = measure(moments, timedelta(minutes=30))
    assert (length.minutes, length.is_estimate) == (minutes, is_estimate)
