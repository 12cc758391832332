import pytest

from tests.factories import FacilitatorFactory


@pytest.fixture
def administrator(db):
    return FacilitatorFactory(username="administrator", name="Ada Okafor", is_superuser=True)
