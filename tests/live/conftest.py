import pytest

from tests.factories import GroupFactory
from tests.live.rooms import Running


@pytest.fixture
def running(group):
    """Royal Rage at ONE_CARD_EACH, with Maya on turn. Play waits for the adult."""
    return Running(group).deal().lay_out()


@pytest.fixture
def on_another_page(django_capture_on_commit_callbacks):
    """`with on_another_page():` stands for a request that commits outside the gate."""
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def class_of(owner):
    def make(size):
        return GroupFactory(owner=owner, children=[f"Kid{n}" for n in range(size)], is_class=True)

    return make
