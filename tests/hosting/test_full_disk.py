import resource
from contextlib import contextmanager

import pytest

from tests.factories import PASSWORD
from tests.hosting.laptops import Visitor, database_in, group_names, query, refusal
from tests.server import Server, circledeck

NEW_GROUP = {"name": "Friday group", "names": "Imani\nSam"}


@contextmanager
def no_room(server):
    """The system refuses the server's writes, as it does on a full disk."""
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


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
