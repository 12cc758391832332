import pytest

from tests.factories import SessionFactory
from tests.paperwork.pages import NotePage


@pytest.fixture
def session(group):
    return SessionFactory(group=group)


@pytest.fixture
def maya(group):
    return group.current_children()[0]


@pytest.fixture
def theo(group):
    return group.current_children()[1]


@pytest.fixture
def me(client_of, owner):
    return client_of(owner)


@pytest.fixture
def open_note(me, session, maya):
    def opened(client=me, child=maya, session=session):
        return NotePage(client, session, child)

    return opened
