import json
import os
import shutil
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from sessions.backups import daily, database
from sessions.backups.forms import ScheduleForm
from tests.chromium import assert_accessible
from tests.hosting.laptops import Visitor, group_names
from tests.server import Server, circledeck


def a_day_passes(laptop):
    file = laptop / "backup-plan.json"
    plan = json.loads(file.read_text())
    file.write_text(json.dumps(plan | {"last_daily": plan["last_daily"] - 25 * 60 * 60}))


def test_an_administrator_sets_up_backups_and_hears_when_they_fail(laptop, tmp_path, new_page):
    page, stick = new_page(), tmp_path / "stick"
    with Server("--data", laptop) as server:
        cookies = Visitor(server.url).sign_in().cookies
        page.context.add_cookies(
            [{"name": each.name, "value": each.value, "url": server.url} for each in cookies]
        )
        page.goto(server.url)
        page.get_by_role("link", name="Set up daily backups").click()
        for wrong, said in [
            ("backups", "whole path"),
            (laptop / "backups", "outside Circledeck’s own"),
            (stick / "backups", "cannot use that folder"),
        ]:
            page.fill("[name=folder]", str(wrong))
            page.get_by_role("button", name="Save and back up").click()
            expect(page.locator(".errorlist")).to_contain_text(said)
        stick.mkdir()
        page.get_by_role("button", name="Save and back up").click()
        expect(page.get_by_text("1 backup there now")).to_be_visible()
        assert_accessible(page)
        assert [group_names(file) for file in stick.glob("backups/*")] == [["Tuesday group"]]
        page.goto(server.url)
        expect(page.locator("#last-backup")).to_contain_text("Last backup: ")

        shutil.rmtree(stick)
        a_day_passes(laptop)
        server.restart().wait_for("The daily backup failed")
        page.reload()
        expect(page.locator("#last-backup")).to_contain_text("not working")
        assert not stick.exists()

        (stick / "backups").mkdir(parents=True)
        page.get_by_role("link", name="See backups").click()
        page.get_by_role("button", name="Back up now").click()
        expect(page.get_by_text("1 backup there now")).to_be_visible()
        expect(page.get_by_text("not working")).to_have_count(0)

        page.get_by_role("button", name="Turn off daily backups").click()
        expect(page.get_by_role("heading", name="Set up daily backups")).to_be_visible()


def test_each_day_adds_one_backup_and_only_our_oldest_are_deleted(
    laptop, tmp_path, settings, monkeypatch
):
    folder = tmp_path / "shared drive"
    assert circledeck("backup", "--daily", 2, folder, "--data", laptop).returncode == 0
    (first,) = folder.iterdir()
    others = {folder / "notes.txt", folder / "circledeck-colleague-2001-01-01-000000.sqlite3"}
    for file in others:
        file.touch()
    settings.DATA_DIR = laptop
    monkeypatch.setattr(daily, "sqlite_file", lambda: laptop / "circledeck.sqlite3")

    daily.back_up_if_due()
    assert set(folder.iterdir()) - others == {first}
    left_by_a_crash = folder / ".circledeck-partial-x"
    left_by_a_crash.touch()
    os.utime(left_by_a_crash, (0, 0))
    for _ in range(2):
        a_day_passes(laptop)
        daily.back_up_if_due()

    left = set(folder.iterdir())
    assert others < left
    assert first not in left
    assert [group_names(file) for file in left - others] == [["Tuesday group"]] * 2


@pytest.mark.parametrize("name", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_backups_day_is_the_computers_own(tmp_path, monkeypatch, name):
    zone = ZoneInfo(name)
    for module in daily, database:
        monkeypatch.setattr(module, "computers_zone", lambda: zone)
    before = datetime.now(zone).replace(microsecond=0)
    midnight = before.replace(hour=0, minute=0, second=0).timestamp()

    stem = database.dated_path(tmp_path, "copy").stem

    named = datetime.strptime(stem, "copy-%Y-%m-%d-%H%M%S").replace(tzinfo=zone)
    assert before <= named <= datetime.now(zone)
    assert daily.BackupSchedule(folder="stick", last_daily=midnight - 1).due
    assert not daily.BackupSchedule(folder="stick", last_daily=midnight).due


def test_backups_are_for_administrators(client_of, owner):
    facilitator = client_of(owner)

    assert facilitator.get("/settings/backups/").status_code == 403
    assert facilitator.post("/settings/backups/now/").status_code == 403
    assert b"last-backup" not in facilitator.get("/").content


def test_an_administrator_elsewhere_cannot_choose_where_everybodys_records_go(laptop, tmp_path):
    elsewhere = {"X-Forwarded-For": "192.0.2.1"}
    with Server("--data", laptop, "--staff-over-http") as server:
        visitor = Visitor(server.url).sign_in()

        assert 'name="folder"' not in visitor.get("/settings/backups/", headers=elsewhere).text
        visitor.post("/settings/backups/", {"folder": tmp_path / "mine", "keep": 1}, elsewhere)

    assert visitor.status == 403
    assert not (tmp_path / "mine").exists()


@pytest.mark.parametrize(
    ("before", "typed", "chosen"),
    [
        ("OneDrive/Circledeck backups", "stick", "stick"),
        ("stick", "stick", "OneDrive/Circledeck backups"),
    ],
)
def test_a_found_place_is_used_unless_a_new_path_was_pasted(
    tmp_path, monkeypatch, before, typed, chosen
):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "OneDrive").mkdir()
    sent = {
        "place": tmp_path / "OneDrive/Circledeck backups",
        "folder": tmp_path / typed,
        "keep": 3,
    }

    form = ScheduleForm(sent, initial={"folder": str(tmp_path / before)})

    assert form.is_valid(), form.errors
    assert form.cleaned_data["folder"] == tmp_path / chosen
