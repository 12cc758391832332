"""Consent that 0.2.0 kept on the child is on each of their memberships afterward."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.released.test_released_data import query
from tests.server import circledeck

RELEASE = Path(__file__).parent / "0.2.0.sqlite3.gz"
# Child 1 is in groups 1 and 3, and child 9 has left group 3. 17 and 18 come to be in none.
EDITS = """
    UPDATE roster_child SET consent = 'declined', consent_by = 'Ivy’s aunt',
        consent_on = '2025-09-01', words_may_be_recorded = 0 WHERE id IN (1, 9, 17, 18);
    UPDATE roster_child SET consent = 'sent' WHERE id = 2;
    DELETE FROM roster_membership WHERE child_id IN (17, 18);
    DELETE FROM staff_access WHERE child_id IN (17, 18);
    INSERT INTO staff_access (facilitator_id, kind, child_id, what, at)
        SELECT max(id), 'viewed', 17, 'consent', '2025-09-01' FROM staff_facilitator;
    INSERT INTO records_namemark (group_id, "table", "row", path, start, "end")
        VALUES (3, 'child', 1, 'consent_by', 0, 3), (2, 'child', 9, 'consent_by', 0, 3);
"""
ANSWER = "consent, consent_by, consent_on"


@pytest.mark.services
def test_every_answer_and_name_mark_is_kept(tmp_path):
    database = tmp_path / "circledeck.sqlite3"
    database.write_bytes(gzip.decompress(RELEASE.read_bytes()))
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(EDITS)

    def rows(sql):
        return [tuple(row.values()) for row in query(database, sql)]

    before = rows(f"SELECT id, {ANSWER}, words_may_be_recorded FROM roster_child")

    assert circledeck("manage", "migrate", "--data", tmp_path).returncode == 0

    after = rows(f"SELECT child_id, {ANSWER}, allows_words FROM roster_membership")
    assert set(after) == set(before)
    assert rows(
        """SELECT mark.group_id marked, member.group_id, child_id FROM records_namemark mark
           JOIN roster_membership member ON member.id = "row"
           WHERE "table" = 'membership' ORDER BY mark.id"""
    ) == [(3, 3, 1), (2, 3, 9)]
    [(first, last)] = rows("SELECT min(id), max(id) FROM staff_facilitator")
    assert rows(
        """SELECT child_id, owner_id FROM roster_membership JOIN roster_group g ON g.id = group_id
           WHERE name = 'Children in no group' AND archived_at = left_at ORDER BY child_id"""
    ) == [(17, last), (18, first)]
