"""Real failures to write: a limit on file size, a small file system, and permissions."""

import os
import resource
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from sessions import reserve
from tests.factories import PASSWORD
from tests.hosting.laptops import Visitor, database_in, group_names, query, refusal
from tests.server import CIRCLEDECK, Server, circledeck, user_environment
from tests.services import PATIENCE

NEW_GROUP = {"name": "Friday group", "names": "Imani\nSam"}
A_CONCERN = """
from sessions.records.models import *
answer = Response.objects.get()
answer.how, answer.answer, answer.unread = "typed", "I hide under the bed", True
answer.save()
session = answer.session
Attendance.objects.get_or_create(session=session, child=answer.child, defaults={"minutes": 30})
Concern.objects.create(
    session=session, child=answer.child, response=answer, raised_by=session.led_by,
    words=answer.answer,
)
"""
# What each page must show, and how the access log words it.
RECORDS = {
    "/concerns/1/": ("I hide under the bed", "concern"),
    "/sessions/1/notes/1/": ("Maya", "session note"),
    "/sessions/1/": ("I hide under the bed", "session review"),
    "/children/1/": ("Maya", "progress and responses"),
}
OWN_MOUNTS = ("unshare", "--user", "--map-root-user", "--mount")
# Permissions do not bind root until it gives up its capabilities.
BOUND_BY_PERMISSIONS = (
    ("setpriv", "--inh-caps=-all", "--bounding-set=-all") if os.geteuid() == 0 else ()
)


@contextmanager
def no_room(server):
    """The system refuses the server's writes, as it does on a full disk."""
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@pytest.fixture
def with_a_concern(laptop):
    added = circledeck("manage", "--data", laptop, "shell", "-c", A_CONCERN)
    assert added.returncode == 0, added.stderr
    return laptop


def assert_records_can_be_read(visitor):
    assert "Tuesday group" in visitor.get("/").text
    for path, (words, _) in RECORDS.items():
        assert (visitor.get(path).status, words in visitor.text) == (200, True), path


def readings_logged(database):
    logged = [
        what for (what,) in query(database, "SELECT what FROM staff_access WHERE child_id = 1")
    ]
    return {logged.count(what) for _, what in RECORDS.values()}


def wait_until(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.05)


def fill(disk):
    with suppress(OSError), (disk / "video").open("ab", buffering=0) as video:
        for _ in range(20_000):
            video.write(bytes(4096))
    assert shutil.disk_usage(disk).free == 0


@pytest.fixture
def small_disk(tmp_path):
    """An 8 MB file system: its path from here, and a command prefix and path for a server."""
    (inside := tmp_path / "disk").mkdir()
    mount = 'mount -t tmpfs -o size=8m small "$0" && echo mounted && cat'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*OWN_MOUNTS, "sh", "-c", mount, inside], **pipes) as holder:
        if not holder.stdout.readline():
            pytest.skip("This system lets no user mount a file system of their own.")
        enter = ("nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials")
        yield Path(f"/proc/{holder.pid}/root{inside}"), enter, inside


@pytest.mark.services
def test_the_reserve_lets_her_start_sign_in_and_read_with_every_reading_logged(
    with_a_concern, small_disk, tmp_path
):
    disk, enter, inside = small_disk
    shutil.copytree(with_a_concern, disk / "data")
    server = Server("--data", inside / "data", command=(*enter, *CIRCLEDECK))
    with server:
        visitor = Visitor(server.url).sign_in()
        fill(disk)
        assert_records_can_be_read(visitor)
    fill(disk)

    with server:
        fill(disk)
        visitor = Visitor(server.url).sign_in()
        fill(disk)
        assert visitor.get("/children/1/minutes/").status == 200  # It runs in a transaction.
        assert_records_can_be_read(visitor)
        server.kill()  # So only what reached the disk counts.
    copy = shutil.copytree(disk / "data", tmp_path / "copy")
    assert readings_logged(database_in(copy)) == {2}

    (disk / "video").unlink()
    with server:
        assert (disk / "data" / "reserved-space").stat().st_size == reserve.SIZE


@pytest.mark.services
def test_records_are_read_when_nothing_can_be_written_and_logged_afterward(with_a_concern):
    database = database_in(with_a_concern)
    with Server("--data", with_a_concern) as server:
        visitor = Visitor(server.url).sign_in()
        with no_room(server):
            assert_records_can_be_read(visitor)
            assert readings_logged(database) == {0}
        wait_until(lambda: readings_logged(database) == {1})

    assert query(database, "SELECT unread FROM records_response") == [(True,)]


@pytest.mark.services
def test_a_read_only_folder_is_explained_on_the_page_and_at_the_start(with_a_concern):
    folder, command = with_a_concern, (*BOUND_BY_PERMISSIONS, *CIRCLEDECK)
    database = database_in(folder)

    def set_modes(of_folder, of_files):
        for file in filter(Path.is_file, folder.iterdir()):
            file.chmod(of_files)
        folder.chmod(of_folder)

    with Server("--data", folder, command=command) as server:
        visitor = Visitor(server.url).sign_in()
        set_modes(0o500, 0o400)
        assert_records_can_be_read(visitor)
        visitor.post("/groups/new/", NEW_GROUP)
        assert (visitor.status, "folder is read-only" in visitor.text) == (507, True)

        set_modes(0o700, 0o600)
        assert visitor.post("/groups/new/", NEW_GROUP).status == 200
    assert readings_logged(database) == {1}

    env = user_environment()
    for locked in database, folder:
        locked.chmod(0o500)
        start = [*command, "--data", folder, "--no-browser", "--host", "127.0.0.1", "--port", "0"]
        started = subprocess.run(start, capture_output=True, text=True, timeout=PATIENCE, env=env)
        assert "cannot write to" in refusal(started)
        assert str(locked) in refusal(started)
    folder.chmod(0o700)


@pytest.mark.services
def test_a_full_disk_is_explained_and_leaves_nothing_half_written(laptop):
    database = database_in(laptop)
    with Server("--data", laptop) as server:
        visitor = Visitor(server.url).sign_in()
        with no_room(server):
            visitor.post("/groups/new/", NEW_GROUP)
            assert (visitor.status, "The disk is full" in visitor.text) == (507, True)
            visitor.post("/groups/new/", NEW_GROUP, {"HX-Request": "true"})
            assert (visitor.status, visitor.text[:8]) == (507, "The disk")
            stranger = Visitor(server.url).get("/sign-in/")
            stranger.post("/sign-in/", {"username": "owner", "password": PASSWORD})
            assert stranger.status == 507

        assert visitor.post("/groups/new/", NEW_GROUP).status == 200

    assert group_names(database) == ["Tuesday group", "Friday group"]
    assert query(database, "SELECT count(*) FROM roster_child") == [(4,)]


def test_a_backup_that_does_not_fit_leaves_the_one_before_it(laptop, tmp_path):
    backup = tmp_path / "stick" / "backup"
    backup.parent.mkdir()
    assert circledeck("backup", backup, "--data", laptop).returncode == 0
    earlier = backup.read_bytes()

    def room_for_half():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(earlier) // 2,) * 2)

    finished = circledeck("backup", backup, "--data", laptop, preexec_fn=room_for_half)

    assert refusal(finished).startswith("No copy could be saved")
    assert [file.read_bytes() for file in backup.parent.iterdir()] == [earlier]
