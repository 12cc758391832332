import os
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from sessions.backups import daily, database, safety_copies, snapshots, timing
from sessions.backups.plan import current_plan, record
from tests.backups.test_backup_and_restore import scribble
from tests.hosting.laptops import Visitor, database_in, group_names, query
from tests.server import Server, circledeck


@pytest.mark.services
@pytest.mark.parametrize("spoil", [scribble, lambda file: file.write_text("garbled"), Path.unlink])
def test_damaged_records_are_mended_from_the_welcome_page(here, stick, spoil):
    file, backup = database_in(here), daily.back_up_to(stick, 1)
    for name in "Sound", "Spoiled too":
        query(file, f"UPDATE roster_group SET name = '{name}'")
        snapshots.take_snapshot(file)
    scribble(snapshots.snapshots()[0].file)
    spoil(file)
    damaged = [file.read_bytes()] if file.exists() else []

    with Server("--data", here) as server:
        visitor = Visitor(server.url).get(server.link.removeprefix(server.url))
        assert list(stick.iterdir()) == [backup]
        assert "need mending" in circledeck("backup", backup, "--data", here).stderr
        assert re.search(r'<form method="post" class="panel" hidden', visitor.text)
        mend = re.search(r'action="(.*/mend/)"', visitor.text)[1]
        assert "Everything is back" in visitor.post(mend, {}).text
        assert visitor.post(mend, {}).status == 404
        assert "Sound" in visitor.sign_in().get("/").text

    assert [each.read_bytes() for each in here.glob("*/damaged*.sqlite3")] == damaged
    assert current_plan().others_backups == []


@pytest.mark.services
def test_a_server_keeps_a_snapshot_with_no_set_up(laptop):
    with Server("--data", laptop):
        pass

    assert group_names(max(laptop.glob("snapshots/*"))) == ["Tuesday group"]


def test_a_damaged_index_is_rebuilt_and_costs_no_work(here):
    file = database_in(here)
    snapshots.take_snapshot(file)
    query(file, "UPDATE roster_group SET name = 'Newer'")
    query(file, "CREATE INDEX by_name ON roster_group (name)")
    with database.opened(file) as spoiling:
        spoiling.executescript(
            "PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = replace(sql, '(name)', '(id)') WHERE name = 'by_name'"
        )
    assert database.is_damaged(file)
    record(snapshot_failure="damaged")

    snapshots.set_aside_if_damaged(file)

    assert (group_names(file), database.is_damaged(file)) == (["Newer"], False)


def test_unreadable_backup_settings_hold_nobody_up(here):
    (here / "backup-plan.json").mkdir()
    record(elsewhere_since=1.0)
    assert (current_plan().needs_a_place, current_plan().failing) == (False, True)


def test_the_newest_two_are_kept_and_the_last_of_three_days_whatever_the_clock_says(here):
    for year in 2099, 2020, 2021, 2021, None, None, None:
        snapshots.take_snapshot(database_in(here))
        if year:
            made = datetime(year, 6, 5, 12, tzinfo=UTC).timestamp()
            os.utime(snapshots.snapshots()[0].file, (made, made))

    assert [each.number for each in snapshots.snapshots()][:3] == [7, 6, 4]
    assert min(snapshots.snapshots()).number >= 2


def test_an_empty_database_pushes_out_nothing_and_a_fresh_start_keeps_the_last(here, stick, db):
    file, backup = database_in(here), daily.back_up_to(stick, 1)
    snapshots.take_snapshot(file)
    before = snapshots.snapshots()
    query(file, "CREATE TABLE kept AS SELECT * FROM staff_facilitator")
    query(file, "DELETE FROM staff_facilitator")

    timing.back_up(file)
    assert (snapshots.snapshots(), list(stick.iterdir())) == (before, [backup])

    query(file, "INSERT INTO staff_facilitator SELECT * FROM kept")
    query(file, "UPDATE staff_facilitator SET date_joined = '2030-01-01 08:00:00'")
    query(file, "UPDATE roster_group SET name = 'Afresh'")
    timing.back_up(file)
    assert [group_names(each) for each in safety_copies.files()] == [["Tuesday group"]]
    assert [group_names(each.file) for each in snapshots.snapshots()] == [["Afresh"]]


def test_damage_or_a_full_disk_costs_no_snapshot_and_everybody_is_told(
    here, client_of, owner, monkeypatch
):
    snapshots.take_snapshot(database_in(here))
    before = snapshots.snapshots()
    with monkeypatch.context() as patch:
        patch.setattr(database, "SPARE_BYTES", 2**62)
        snapshots.take_snapshot(database_in(here))
    assert "nearly full" in current_plan().snapshot_failure

    scribble(database_in(here))
    snapshots.take_snapshot(database_in(here))

    assert snapshots.snapshots() == before
    assert "damaged" in current_plan().snapshot_failure
    assert "cannot keep its own copies" in client_of(owner).get("/").text
