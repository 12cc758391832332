import logging
import sys

import pytest

from config.logs import PrivateFormatter

SECRET = "Maya"


def formatted(logger, message, *args, error=None):
    record = logging.LogRecord(logger, logging.ERROR, __file__, 1, message, args, error, "sender")
    return PrivateFormatter().format(record)


@pytest.mark.parametrize("logger", ["django.request", "daphne.server", "asyncio", "py.warnings"])
def test_a_library_is_quoted_only_by_where_it_spoke(logger):
    line = formatted(logger, f"Failed for {SECRET} and %s", SECRET)

    assert SECRET not in line
    assert f"{logger}: reported by sender" in line


def test_our_own_messages_keep_their_numbers_and_lose_their_text():
    assert formatted("sessions.live", "Table %d of %s", 7, SECRET).endswith("Table 7 of …")


def test_a_traceback_keeps_its_places_and_types_but_no_message():
    try:
        try:
            {}[SECRET]
        except KeyError as cause:
            raise ValueError(SECRET) from cause
    except ValueError:
        text = formatted("sessions.live", "It broke", error=sys.exc_info())

    assert SECRET not in text
    assert text.index("KeyError") < text.index("builtins.ValueError")
    assert "test_logs.py" in text
