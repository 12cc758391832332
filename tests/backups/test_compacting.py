"""What a start does to the SQLite file: it finishes an erasure, and gives back unused room."""

import gzip
import signal
from pathlib import Path

import pytest

from tests.hosting.laptops import database_in, query
from tests.server import Server, circledeck

RELEASED = Path(__file__).parent.parent / "released" / "0.2.0.sqlite3.gz"
WORDS = b"zeppelins at midnight"
# With secure_delete off, the first text stays in the file, as one does where a page was once split.
KILLED_AFTER_ERASING = f"""
import os
from django.db import connection
from sessions.groups.erasure.erasing import erase_child
from sessions.records.models import Response
answer = Response.objects.get()
connection.cursor().execute("PRAGMA secure_delete=OFF")
for times in (2000, 1):
    Response.objects.update(jot={WORDS.decode()!r} * times)
connection.cursor().execute("PRAGMA secure_delete=ON")
erase_child(answer.child, answer.session.group.owner)
os.kill(os.getpid(), 9)
"""
# Moves as 0.2.0 left them: stored with a game's state, which the session's end then cleared.
MANY_MOVES = """
    WITH RECURSIVE moves(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM moves WHERE n < 10000)
    INSERT INTO live_action (room_id, key, name, actor, table_number, version, before, at)
    SELECT (SELECT min(session_id) FROM live_room WHERE code = ''), n, 'move', 'seat 1', 1, n,
           json_quote(hex(zeroblob(500))), '2025-01-01' FROM moves
"""


def files_with_the_words(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return [file.name for file in files if WORDS in file.read_bytes()]


def test_the_next_start_finishes_an_erasure_that_was_killed_after_its_commit(laptop):
    killed = circledeck("manage", "--data", laptop, "shell", "-c", KILLED_AFTER_ERASING)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    assert "circledeck.sqlite3-wal" in files_with_the_words(laptop)

    with Server("--data", laptop):
        assert files_with_the_words(laptop) == []

    erased = query(database_in(laptop), "SELECT id FROM staff_access WHERE kind = 'erased'")
    assert query(database_in(laptop), "PRAGMA user_version") == erased


@pytest.mark.services
def test_data_from_0_2_0_shrinks_at_its_first_start_and_keeps_what_a_retry_needs(tmp_path):
    database = database_in(tmp_path)
    database.write_bytes(gzip.decompress(RELEASED.read_bytes()))
    query(database, MANY_MOVES)
    query(database, "UPDATE live_action SET before = NULL WHERE at = '2025-01-01'")
    assert database.stat().st_size > 12_000_000
    ended = "SELECT session_id FROM live_room WHERE code = ''"
    could_come_again = query(
        database,
        f"SELECT room_id, key FROM live_action WHERE version IS NULL AND room_id IN ({ended})",
    )

    with Server("--data", tmp_path):
        assert sum(file.stat().st_size for file in tmp_path.glob("circledeck.*")) < 2_500_000

    kept = query(database, "SELECT session_id, value FROM live_room, json_each(applied_keys)")
    assert sorted(kept) == sorted(could_come_again) != []
