import pytest

from sessions.backups import daily, views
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
    for module in daily, views, tags:
        monkeypatch.setattr(module, "sqlite_file", lambda: database_in(laptop))
    return laptop


@pytest.fixture
def administrator(client_of, db):
    return client_of(FacilitatorFactory(is_superuser=True))
