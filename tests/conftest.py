"""The fixed cast: an owner, their colleague who co-leads the group, and an outsider."""

from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client

from tests.factories import FacilitatorFactory, GroupFactory

pytest_plugins = ["tests.chromium", "tests.seeds", "tests.server", "tests.hosting.laptops"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        has_fixture = "db" in item.fixturenames or "transactional_db" in item.fixturenames
        if has_fixture or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """The room worker of this process keeps its connection, and PostgreSQL would not drop it."""
    yield
    if connection.vendor == "postgresql":
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid != pg_backend_pid()"
            )


@pytest.fixture(autouse=True)
def _quick_settings(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    # Else each new test client lists every static file, which is a quarter of a page test's time.
    settings.SERVESTATIC_USE_FINDERS = settings.SERVESTATIC_USE_STATIC_ROOT = False


@pytest.fixture
def owner(db):
    return FacilitatorFactory(username="owner", name="Ona Reyes", known_as="Ms. Reyes")


@pytest.fixture
def colleague(db):
    return FacilitatorFactory(username="colleague", name="Cal Osei")


@pytest.fixture
def outsider(db):
    return FacilitatorFactory(username="outsider", name="Otto Lind")


@pytest.fixture
def group(owner, colleague):
    group = GroupFactory(owner=owner, children=["Maya", "Theo", "Imani"])
    group.co_facilitators.add(colleague)
    return group


@pytest.fixture
def client():
    """Staff pages are served only to this machine, so the Host must be local too."""
    return Client(headers={"host": "localhost"})


@pytest.fixture
def client_of():
    def signed_in(facilitator):
        client = Client(headers={"host": "localhost"})
        client.force_login(facilitator)
        return client

    return signed_in


@pytest.fixture
def october_22(time_machine):
    """A Wednesday. That October has 23 weekdays, and that September 22."""
    time_machine.move_to(datetime(2025, 10, 22, 18, tzinfo=UTC))
