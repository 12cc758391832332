"""An upgrade works out members' dates from the sessions that list them."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.released.test_released_data import query
from tests.server import circledeck

RELEASE = Path(__file__).parent / "0.2.0.sqlite3.gz"


@pytest.mark.services
def test_a_late_joiner_a_return_and_a_week_held_early(tmp_path):
    database = tmp_path / "circledeck.sqlite3"
    database.write_bytes(gzip.decompress(RELEASE.read_bytes()))

    def rows(sql):
        return [tuple(row.values()) for row in query(database, sql)]

    held = rows("SELECT id, started_at FROM records_session WHERE group_id = 5 ORDER BY started_at")
    [(week, day)] = rows(f"""SELECT w.id, w.day FROM plans_week w
        JOIN records_session s ON s.week_id = w.id WHERE s.id = {held[1][0]}""")
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(f"""
            DELETE FROM records_attendance WHERE child_id = 16 AND session_id = {held[0][0]};
            DELETE FROM records_attendance WHERE child_id = 17 AND session_id = {held[2][0]};
            UPDATE plans_week SET day = '2099-01-06' WHERE id = {week};
        """)

    assert circledeck("manage", "migrate", "--data", tmp_path).returncode == 0

    joined = dict(rows("SELECT child_id, joined_at FROM roster_membership WHERE group_id = 5"))
    assert joined[15] is None
    assert held[0][1] < joined[16] <= held[1][1]
    assert held[2][1] < joined[17] <= held[3][1]
    assert rows("""SELECT s.joined_at, s.left_at FROM roster_otherstay s JOIN roster_membership m
        ON m.id = membership_id WHERE group_id = 5 AND child_id = 17""") == [(None, held[2][1])]
    assert rows(f"SELECT day, planned_day FROM plans_week WHERE id = {week}") == [
        (day, "2099-01-06")
    ]
