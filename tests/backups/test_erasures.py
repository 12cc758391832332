"""Erasing reaches the copies in the data folder, and a restore erases again."""

import gzip
import re
import shutil

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils.datastructures import MultiValueDict

from sessions.backups import daily, erased_list, erasures, safety_copies, snapshots
from sessions.backups.forms import RestoreForm
from sessions.groups.erasure.erasing import erase_child
from sessions.roster.models import Child, Membership
from tests.factories import GroupFactory, SessionFactory
from tests.hosting.laptops import database_in, query
from tests.live.rooms import Running
from tests.server import ROOT, circledeck

ERASE = """
from sessions.backups.upgrade import bring_up_to_date
from sessions.groups.erasure.erasing import erase_child, purge_deleted_text
from sessions.live.closing import end_at_last_activity
from sessions.live.models import Room
from sessions.roster.models import Child
bring_up_to_date()
for room in Room.objects.all():
    end_at_last_activity(room.pk)
child = Child.objects.filter(responses__isnull=False).first()
erase_child(child, child.memberships.first().group.owner)
purge_deleted_text()
"""


def children_in(folder):
    return [name for (name,) in query(database_in(folder), "SELECT name FROM roster_child")]


def members_in(folder):
    return query(
        database_in(folder), "SELECT group_id, child_id FROM roster_membership ORDER BY id"
    )


def erase_in(folder):
    erased = circledeck("manage", "--data", folder, "shell", "-c", ERASE)
    assert erased.returncode == 0, erased.stderr


def files_with(name, folder):
    return [file for file in folder.rglob("*") if file.is_file() and name in file.read_bytes()]


def erased_since(child, by):
    """List an erasure and take it back, as a restore does."""
    with transaction.atomic():
        erase_child(Child.objects.get(pk=child.pk), by)
        erasures.reach_copies()
        transaction.set_rollback(True)


@pytest.fixture
def own_folder(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path
    # A test's transaction allows no VACUUM. The tests that run the command cover it.
    monkeypatch.setattr(erasures, "purge_deleted_text", lambda: True)
    return tmp_path


@pytest.mark.services
def test_no_copy_in_the_data_folder_keeps_the_child_and_no_restore_brings_them_back(
    here, stick, tmp_path
):
    query(database_in(here), "UPDATE roster_child SET name = 'Zibby' WHERE name = 'Maya'")
    before = daily.back_up_to(stick, 14)
    circledeck("restore", before, "--data", here)
    snapshots.take_snapshot(database_in(here))
    assert len(files_with(b"Zibby", here)) == 3

    erase_in(here)

    assert files_with(b"Zibby", here) == []
    daily.back_up_now()
    assert files_with(b"Zibby", stick) == [before]
    # This computer can tell without the folder, and a new one can tell from the folder.
    alone = shutil.copy(before, tmp_path / "alone")
    for backup, folder in (alone, here), (before, tmp_path / "new"):
        said = circledeck("restore", backup, "--data", folder).stdout
        assert "1 child had been erased since this backup, and is erased again." in said
        assert (children_in(folder), files_with(b"Zibby", folder)) == (["Theo"], [])
    assert len(safety_copies.files(safety_copies.BEFORE_RESTORE)) == 1


@pytest.mark.services
@pytest.mark.parametrize(
    ("release", "knows_by"), [("0.1.0", "list"), ("0.2.0", "database"), ("0.2.0", "access log")]
)
def test_a_released_backup_is_erased_from_again(tmp_path, release, knows_by):
    backup, data = tmp_path / "backup", tmp_path / "data"
    backup.write_bytes(
        gzip.decompress((ROOT / f"tests/released/{release}.sqlite3.gz").read_bytes())
    )
    circledeck("restore", backup, "--data", data)
    everybody = members_in(data)
    erase_in(data)
    left = members_in(data)
    (database_in(data) if knows_by == "list" else data / erased_list.NAME).unlink()
    if knows_by == "access log":  # As when 0.2.0 erased the child.
        query(database_in(data), "DELETE FROM backups_erasure")
        query(database_in(data), "UPDATE django_migrations SET applied = '2999-01-01'")

    said = circledeck("restore", backup, "--data", data).stdout

    assert "erased again" in said
    assert members_in(data) == left != everybody
    assert list(data.glob("safety-copies/before-upgrade*")) == []


@pytest.mark.services
def test_an_erasure_on_a_trial_computer_does_not_reach_later_work(laptop, stick, tmp_path):
    trial, backup = tmp_path / "trial", stick / "backup.sqlite3"
    backup.write_bytes(gzip.decompress((ROOT / "tests/released/0.2.0.sqlite3.gz").read_bytes()))
    circledeck("restore", backup, "--data", trial)
    everybody = members_in(trial)
    erase_in(trial)
    shutil.copy(trial / erased_list.NAME, stick / f"circledeck-0123abcd-{erased_list.NAME}")
    query(backup, "UPDATE staff_access SET at = datetime('now', '+1 minute')")

    said = circledeck("restore", backup, "--data", laptop).stdout

    assert "erased again" not in said
    assert members_in(laptop) == everybody


def test_erasing_deletes_the_copies_or_else_the_next_backup_does(
    own_folder, group, owner, django_capture_on_commit_callbacks
):
    first, second, *_ = group.current_children()
    snapshots.folder().mkdir()
    copies = [safety_copies.new_path("damaged"), snapshots.folder() / "snapshot-1-ab.sqlite3"]

    def after(step):
        for file in copies:
            file.touch()
        step()
        return [file.exists() for file in copies]

    def erase(child, is_killed):
        with django_capture_on_commit_callbacks(execute=not is_killed):
            erase_child(child, owner)

    assert after(lambda: erase(first, is_killed=False)) == [False, False]
    assert after(lambda: erase(second, is_killed=True)) == [True, True]
    assert after(erasures.reach_copies) == [False, False]
    assert after(erasures.reach_copies) == [True, True]
    listed = (own_folder / erased_list.NAME).read_text()
    words = set(re.findall(r'"(.*?)"', listed)) - {"marks", "groups", "by", "key", "at"}
    assert len(erased_list.on_this_computer()) == 2
    assert all(re.fullmatch("[0-9a-f]{20,}", word) for word in words)


def test_a_child_is_known_by_a_session_if_the_card_was_replaced(own_folder, group, owner):
    child, *others = group.current_children()
    SessionFactory(group=group)
    erased_since(child, owner)
    child.memberships.update(card_key="the one before")

    assert len(erasures.erase_again()) == 1

    assert list(Child.objects.order_by("pk")) == others
    assert erasures.erase_again() == []


def test_another_child_with_the_same_number_stays(own_folder, group, owner):
    child = group.current_children()[0]
    erased_since(child, owner)
    Membership.objects.filter(child=child).delete()
    Membership.objects.create(child=child, group=group)

    assert erasures.erase_again() == []
    assert child in group.current_children()


def test_a_session_that_was_running_in_the_backup_is_ended_first(own_folder, group, owner):
    child = group.current_children()[0]
    erased_since(child, owner)
    Running(group)

    erasures.erase_again()

    assert child not in Child.objects.all()
    assert not group.sessions.filter(ended_at=None).exists()


def test_a_colleagues_group_keeps_the_child_even_if_it_was_ours_then(
    own_folder, group, owner, colleague
):
    child, theirs = group.current_children()[0], GroupFactory(owner=colleague)
    Membership.objects.create(child=child, group=theirs)
    erased_since(child, owner)

    with transaction.atomic():
        assert "erased again" in erasures.erase_again()[0]
        assert [each.group for each in child.memberships.all()] == [theirs]
        transaction.set_rollback(True)

    theirs.owner = owner
    theirs.save()
    (sentence,) = erasures.erase_again()
    assert sentence.startswith(f"Child no. {child.pk} ")
    assert child.memberships.count() == 2


def chosen(**files):
    uploads = [SimpleUploadedFile(name.replace("_", "."), text) for name, text in files.items()]
    return RestoreForm({}, MultiValueDict({"backup": uploads}))


def test_lists_can_be_chosen_together_with_one_backup(own_folder, group, owner):
    erased_since(group.current_children()[0], owner)

    form = chosen(erased_json=(own_folder / erased_list.NAME).read_bytes(), june_age=b"backup")

    assert form.is_valid()
    assert (form.cleaned_data["backup"].name, len(form.erased)) == ("june.age", 1)
    assert "one backup" in chosen(june_age=b"backup", july_age=b"backup").errors["backup"][0]
    assert "one backup" in chosen(erased_json=b"[]").errors["backup"][0]


@pytest.mark.parametrize("text", [b"7", b"\xff", b'[{"marks": 1}]', b"[" * 9999], ids=range(4))
def test_a_file_that_is_no_list_is_refused(text):
    assert "not a list" in chosen(erased_json=text, june_age=b"backup").errors["backup"][0]
