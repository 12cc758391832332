import json
import os
import shutil
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from sessions.backups import daily, database, plan
from sessions.backups.forms import ScheduleForm
from sessions.records.models import Note
from tests.backups.plans import as_released
from tests.chromium import assert_accessible
from tests.factories import SessionFactory
from tests.hosting.laptops import Visitor, group_names
from tests.safeforms.pages import submit
from tests.server import Server, circledeck


def a_day_passes(laptop):
    file = laptop / "backup-plan.json"
    stored = json.loads(file.read_text())
    file.write_text(json.dumps(stored | {"last_daily": stored["last_daily"] - 25 * 60 * 60}))


def test_an_administrator_sets_up_backups_and_hears_when_they_fail(laptop, tmp_path, new_page):
    page, stick = new_page(), tmp_path / "stick"
    with Server("--data", laptop) as server:
        cookies = Visitor(server.url).sign_in().cookies
        page.context.add_cookies(
            [{"name": each.name, "value": each.value, "url": server.url} for each in cookies]
        )
        page.goto(server.url)
        page.get_by_role("link", name="Set up daily backups").click()
        page.get_by_label("Lock the backups").uncheck()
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
        expect(page.get_by_text("That folder is on this computer")).to_be_visible()
        assert_accessible(page)
        assert [group_names(file) for file in stick.glob("backups/*")] == [["Tuesday group"]]
        page.goto(server.url)
        expect(page.locator("#last-backup")).to_contain_text("Last backup: ")

        server.stop()
        shutil.rmtree(stick)
        a_day_passes(laptop)
        server.start().wait_for("The daily backup failed")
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


def test_each_day_adds_one_backup_and_only_our_oldest_are_deleted(here, stick, db):
    assert circledeck("backup", "--daily", 2, stick, "--data", here).returncode == 0
    (first,) = stick.iterdir()
    others = {stick / "notes.txt", stick / "circledeck-colleague-2001-01-01-000000.sqlite3"}
    for file in others:
        file.touch()

    daily.back_up_if_due()
    assert set(stick.iterdir()) - others == {first}
    left_by_a_crash = stick / ".circledeck-partial-x"
    left_by_a_crash.touch()
    os.utime(left_by_a_crash, (0, 0))
    for _ in range(2):
        a_day_passes(here)
        daily.back_up_if_due()

    left = set(stick.iterdir())
    assert others < left
    assert first not in left
    assert [group_names(file) for file in left - others] == [["Tuesday group"]] * 2


def test_a_released_plan_goes_on_and_presses_cost_no_day(here, stick):
    earlier = as_released(here, stick, days=14)

    for _ in range(5):
        assert daily.back_up_now()

    left = sorted(stick.iterdir())
    assert left[:13] == earlier[1:]
    assert [group_names(file) for file in left[13:]] == [["Tuesday group"]] * 2


def test_lowering_the_number_asks_before_deleting(here, stick, administrator):
    earlier = as_released(here, stick, days=14)
    fewer = {"folder": stick, "keep": 3}

    asked = submit(administrator, "/settings/backups/", fewer)
    which = "12 backups from January 1, 2020 to January 12, 2020"
    assert f"Yes, delete {which}" in asked.text
    submit(administrator, "/settings/backups/", fewer | {"keep": 2, "delete": which})
    assert sorted(stick.iterdir()) == earlier

    submit(administrator, "/settings/backups/", fewer | {"delete": which})
    assert sorted(stick.iterdir())[:-1] == earlier[-2:]


def test_a_missing_folder_shows_at_once_and_a_failed_press_is_retried(here, stick, administrator):
    daily.back_up_to(stick, 14)
    assert "not working" not in administrator.get("/").text
    unplugged = stick.rename(stick.with_name("unplugged"))
    assert "not working" in administrator.get("/").text
    assert "No copy could" in administrator.post("/settings/backups/now/", follow=True).text

    unplugged.rename(stick)
    daily.back_up_if_due()

    assert len(list(stick.iterdir())) == 2
    assert "not working" not in administrator.get("/").text


def test_signed_notes_are_backed_up_once_some_minutes_later(here, stick, group, monkeypatch):
    now, first = timezone.now(), daily.back_up_to(stick, 14)
    plan.change_plan(last_daily=now.timestamp() - 3600)
    # Whatever the time of day, that was not yesterday.
    monkeypatch.setattr(plan.BackupSchedule, "due", False)
    note = Note.objects.create(
        session=SessionFactory(group=group),
        child=group.current_children()[0],
        signed_by=group.owner,
        signed_at=now - timedelta(minutes=1),
    )
    daily.back_up_if_due()
    assert set(stick.iterdir()) == {first}

    Note.objects.filter(pk=note.pk).update(signed_at=now - timedelta(minutes=6))
    daily.back_up_if_due()
    made = set(stick.iterdir())
    daily.back_up_if_due()

    assert (len(made), set(stick.iterdir())) == (2, made)


def test_quitting_backs_up_the_days_work_and_a_restore_finds_it_again(laptop, stick, tmp_path):
    circledeck("backup", "--daily", 14, stick, "--data", laptop)
    with Server("--data", laptop) as server:
        Visitor(server.url).sign_in().post("/groups/new/", {"name": "Friday", "names": "Sam"})
    morning, evening = sorted(stick.iterdir())
    assert group_names(evening) == ["Tuesday group", "Friday"]
    renamed = shutil.copy(evening, tmp_path / "june")
    morning.rename(stick / morning.name.replace(f"-{morning.name[16:20]}-", "-2020-"))

    circledeck("restore", renamed, "--data", tmp_path / "wiped")
    circledeck("backup", "--daily", 1, stick, "--data", tmp_path / "wiped")

    older, newest = sorted(stick.iterdir())
    assert (older, newest.name[:16]) == (evening, evening.name[:16])


@pytest.mark.parametrize("name", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_backups_day_is_the_computers_own(tmp_path, monkeypatch, name):
    zone = ZoneInfo(name)
    for module in plan, database:
        monkeypatch.setattr(module, "computers_zone", lambda: zone)
    before = datetime.now(zone).replace(microsecond=0)
    midnight = before.replace(hour=0, minute=0, second=0).timestamp()

    stem = database.dated_path(tmp_path, "copy").stem

    named = datetime.strptime(stem, "copy-%Y-%m-%d-%H%M%S").replace(tzinfo=zone)
    assert before <= named <= datetime.now(zone)
    assert plan.BackupSchedule(folder="stick", last_daily=midnight - 1).due
    assert not plan.BackupSchedule(folder="stick", last_daily=midnight).due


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
    schedule = plan.BackupSchedule(folder=str(tmp_path / before))

    form = ScheduleForm(ScheduleForm(plan=schedule).shown_data() | sent, plan=schedule)

    assert form.is_valid(), form.errors
    assert form.cleaned_data["folder"] == tmp_path / chosen
