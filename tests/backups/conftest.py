import pytest

from sessions.backups import daily, first_place, views
from sessions.backups.templatetags import backups as tags
from tests.factories import FacilitatorFactory
from tests.hosting.laptops import database_in


@pytest.fixture
def stick(tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    return folder


@pytest.fixture
def here(laptop, settings, monkeypatch):
    """The laptop, as the one that this process backs up."""
    settings.DATA_DIR = laptop
    for module in daily, first_place, views, tags:
        monkeypatch.setattr(module, "sqlite_file", lambda: database_in(laptop))
    return laptop


@pytest.fixture
def administrator(client_of, db):
    return client_of(FacilitatorFactory(is_superuser=True))


@pytest.fixture
def drive(tmp_path, monkeypatch):
    """A place that is off the computer, for this process and the servers that it starts."""
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "OneDrive").mkdir()
    return tmp_path / "OneDrive" / "Circledeck backups"
