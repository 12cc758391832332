"""Decks that were copied and edited in 0.1.0 get the pictures, the ages and the new cards."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.server import circledeck

RELEASE = Path(__file__).parent / "0.1.0.sqlite3.gz"
COPY = "deck_id = (SELECT id FROM questions_deck WHERE key = 'anger' AND owner_id IS NOT NULL)"
EDITS = f"""
    DELETE FROM questions_question WHERE {COPY} AND key = 'anger-meet-02';
    DELETE FROM questions_question WHERE {COPY} AND topic = 'Body signals';
    UPDATE questions_question SET text = 'Who roars?' WHERE {COPY} AND key = 'anger-meet-09';
    UPDATE questions_question SET choices = 'Yes\nNo', choices_es = '', depth = 3
        WHERE {COPY} AND key = 'anger-meet-01';
    UPDATE questions_question SET topic = 'Week 4' WHERE {COPY} AND topic = 'Cooling down';
"""
HISTORY = "SELECT id, question_id, wording FROM records_response ORDER BY id"


def read(database):
    with closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        cards = connection.execute(f"SELECT * FROM questions_question WHERE {COPY}")
        history = connection.execute(HISTORY)
        return {card["key"]: dict(card) for card in cards}, list(map(tuple, history))


@pytest.mark.services
def test_an_edited_copy_gains_what_is_new_and_loses_nothing(tmp_path):
    backup, folder = tmp_path / "backup.sqlite3", tmp_path / "data"
    backup.write_bytes(gzip.decompress(RELEASE.read_bytes()))
    with closing(sqlite3.connect(backup)) as connection:
        connection.executescript(EDITS)
    before, history = read(backup)
    assert circledeck("restore", backup, "--data", folder).returncode == 0
    upgrade = "from sessions.backups.upgrade import bring_up_to_date; bring_up_to_date()"
    assert circledeck("manage", "shell", "-c", upgrade, "--data", folder).returncode == 0
    after, history_after = read(folder / "circledeck.sqlite3")

    assert history_after == history
    assert {card["id"] for card in before.values()} & {row[1] for row in history}
    assert all(card.items() <= after[key].items() for key, card in before.items())
    hedgehog, reworded, other_choices = (after[f"anger-meet-0{n}"] for n in (3, 9, 1))
    assert (hedgehog["picture"], hedgehog["ages"]) == ("🦔", "6-11")
    assert (reworded["picture"], reworded["ages"]) == ("", "")
    assert (other_choices["picture"], other_choices["choice_pictures"]) == ("🌦️", "")
    added = [after[key] for key in after.keys() - before.keys()]
    assert [card["ages"] for card in added] == ["12-14"] * 25
    assert {card["topic"] for card in added} == {card["topic"] for card in before.values()}
