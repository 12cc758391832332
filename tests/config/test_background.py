"""The server as the desktop window runs it. tests/platforms has the window itself."""

import re
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from config.server.background import Background
from sessions.errors import FixableError
from tests.browser.words import eventually
from tests.config.ports import taken_port
from tests.hosting.laptops import database_in, mark_as_newer
from tests.server import circledeck
from tests.services import free_port

NOT_A_USERS = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")


@pytest.fixture(autouse=True)
def _on_loopback(monkeypatch):
    monkeypatch.setenv("CIRCLEDECK_HOST", "127.0.0.1")


@contextmanager
def running(folder, port):
    server = Background(folder, usual_port=port, unset=NOT_A_USERS)
    try:
        eventually(lambda: bool(server.last_status()), True)
        yield server
    finally:
        server.stop()


def test_a_taken_port_moves_to_a_free_one_which_is_remembered(laptop):
    with taken_port() as taken, running(laptop, taken) as server:
        first = server.fresh_status()

    with running(laptop, taken) as server:
        assert server.fresh_status() == first

    assert urlsplit(first.link).port != taken
    assert not first.playing
    assert not list(laptop.glob("*-wal"))


def test_a_refusal_reaches_the_window_in_the_commands_words(laptop):
    mark_as_newer(database_in(laptop))

    with pytest.raises(FixableError, match="newer"), running(laptop, free_port()):
        pass


def test_a_refusal_sends_nobody_to_a_terminal(laptop, tmp_path):
    database_in(laptop).write_text("This is no database." * 100)
    (tmp_path / "a file").touch()

    for folder, advice in (laptop, "Restore from a backup"), (tmp_path / "a file", "IT person"):
        with pytest.raises(FixableError, match=advice) as refused, running(folder, free_port()):
            pass
        assert not re.search(r"`| --\w", str(refused.value))


def test_a_backup_that_fails_on_the_way_out_is_reported(laptop, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    assert circledeck("backup", "--data", laptop, "--daily", 3, stick).returncode == 0
    shutil.rmtree(stick)
    stick.write_text("no longer a folder")

    with running(laptop, free_port()) as server:
        assert "the backup did not work" in server.stop()


def test_a_crash_names_a_log_that_holds_no_names(laptop):
    (laptop / "secret-key").write_bytes(b"Maya\xff")

    with (
        pytest.raises(FixableError, match=r"unexpectedly.*last-run\.log"),
        running(laptop, free_port()),
    ):
        pass

    assert "UnicodeDecodeError" in (laptop / "last-run.log").read_text()
    assert "Maya" not in (laptop / "last-run.log").read_text()
