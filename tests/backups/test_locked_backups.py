"""Each locking and unlocking takes a few seconds by design, so there are few."""

import io
import os
import pty
import re
import shutil
import subprocess

import pytest

from sessions.backups.plan import change_plan, current_plan
from sessions.backups.restore import restore_backup
from sessions.errors import FixableError
from tests.backups.plans import as_released
from tests.hosting.laptops import database_in, group_names, refusal
from tests.safeforms.pages import filled
from tests.server import circledeck
from tests.services import PATIENCE, program

PAGE = "/settings/backups/"
NEW, CHECK = f"{PAGE}passphrase/new/", f"{PAGE}passphrase/check/"
OWN_WORDS = "tres niños juegan"


def on_the_sheet(page):
    return re.search(r"\b\w{5}(-\w{5}){3}\b", page.text)[0]


@pytest.fixture(scope="module")
def locked(_laptop_to_copy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("locked")
    data = shutil.copytree(_laptop_to_copy, folder / "data")
    given = {"CIRCLEDECK_BACKUP_PASSPHRASE": OWN_WORDS}
    made = circledeck("backup", folder / "june.age", "--lock", "--data", data, env=given)
    assert made.returncode == 0, made.stderr
    return folder / "june.age"


@pytest.mark.services
def test_the_stock_age_program_opens_a_locked_backup(locked, tmp_path):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{OWN_WORDS}\n".encode())

    command = [program("age"), "--decrypt", "--output", tmp_path / "plain", locked]
    subprocess.run(command, stdin=terminal, start_new_session=True, timeout=PATIENCE, check=True)

    os.close(keyboard)
    os.close(terminal)
    assert b"Tuesday group" not in locked.read_bytes()
    assert group_names(tmp_path / "plain") == ["Tuesday group"]


def test_the_command_restores_one_only_with_its_passphrase(locked, tmp_path):
    command = "restore", locked, "--data", tmp_path
    assert "needs a passphrase" in refusal(circledeck(*command, stdin=subprocess.DEVNULL))

    said = circledeck(*command, env={"CIRCLEDECK_BACKUP_PASSPHRASE": OWN_WORDS}).stdout

    assert said.startswith("The backup is restored.")
    assert group_names(database_in(tmp_path)) == ["Tuesday group"]


@pytest.mark.parametrize(
    ("length", "passphrase", "said"),
    [
        (None, "", "needs its passphrase"),
        (None, "another", "does not open this backup"),
        (-1, OWN_WORDS, "damaged or incomplete"),
        (60, OWN_WORDS, "damaged or incomplete"),
    ],
)
def test_a_wrong_passphrase_or_a_cut_file_changes_nothing(laptop, locked, length, passphrase, said):
    before = {file: file.read_bytes() for file in laptop.iterdir()}

    with pytest.raises(FixableError, match=said):
        restore_backup(io.BytesIO(locked.read_bytes()[:length]), database_in(laptop), passphrase)

    assert {file: file.read_bytes() for file in laptop.iterdir()} == before


def test_setting_up_writes_nothing_until_the_passphrase_is_typed_back(here, stick, administrator):
    page = administrator.get(PAGE)
    assert re.search(r'name="lock"[^>]* checked', page.text)
    chosen = filled(page, "keep", folder=stick, keep=14, form_key=None)
    passphrase = on_the_sheet(administrator.post(PAGE, chosen, follow=True))
    assert on_the_sheet(administrator.post(PAGE, chosen, follow=True)) == passphrase

    nearly = administrator.post(CHECK, {"passphrase": passphrase[:-1]}).text
    assert ("not the passphrase" in nearly, passphrase[:-1] in nearly) == (True, False)
    assert (list(stick.iterdir()), current_plan().folder) == ([], "")

    typed = passphrase.lower().replace("-", " ")
    done = administrator.post(CHECK, {"passphrase": typed}, follow=True).text

    assert ("Your backups are locked" in done, "old sheet" in done) == (True, False)
    (file,) = stick.iterdir()
    assert file.read_bytes().startswith(b"age-encryption.org/v1")
    assert on_the_sheet(administrator.get(f"{PAGE}passphrase/")) == passphrase


def test_changing_the_passphrase_says_which_backups_need_the_old_one(here, stick, administrator):
    _, *later = as_released(here, stick, days=3)
    assert "Lock my backups" in administrator.get(PAGE).text
    for file in later:
        file.rename(f"{file}.age")
    change_plan(passphrase="the old one")

    passphrase = on_the_sheet(administrator.post(NEW, follow=True))
    assert current_plan().passphrase == "the old one"
    page = administrator.post(CHECK, {"passphrase": passphrase}, follow=True).text

    assert current_plan().passphrase == passphrase
    assert "need it for 2 backups from January 2, 2020 to January 3, 2020" in page
    assert "can still read 1 backup from January 1, 2020" in page


@pytest.mark.parametrize(
    ("in_use", "waiting", "said", "left"),
    [
        ("old", "shown", "Throw the new sheet away", None),
        ("shown", None, "Keep that sheet", None),
        ("shown", "shown", "Keep that sheet", None),
        ("shown", "next", "Keep that sheet", "next"),
    ],
)
def test_cancel_never_says_to_throw_away_a_sheet_in_use(
    here, administrator, in_use, waiting, said, left
):
    change_plan(folder="stick", passphrase="old", waiting={"passphrase": "shown"})
    shown = re.search(r'name="cancel" value="(\w+)"', administrator.get(NEW).text)[1]
    change_plan(passphrase=in_use, waiting={"passphrase": waiting} if waiting else {})

    assert said in administrator.post(NEW, {"cancel": shown}, follow=True).text
    assert current_plan().waiting.get("passphrase") == left


def test_typing_back_a_canceled_passphrase_does_not_look_like_success(here, administrator):
    change_plan(folder="stick", passphrase="old")

    page = administrator.post(CHECK, {"passphrase": "canceled"}, follow=True).text

    assert "No new passphrase is waiting" in page


def test_an_administrator_elsewhere_never_sees_the_passphrase(here, administrator, settings):
    settings.STAFF_OVER_HTTP = True
    change_plan(folder="stick", passphrase="in use", waiting={"passphrase": "the next"})

    for path in f"{PAGE}passphrase/", NEW, CHECK:
        assert administrator.get(path, headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 403
