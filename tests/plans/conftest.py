import pytest

from questions.starter_decks import install_starter_decks
from tests.plans.term import Term


@pytest.fixture
def term(group, owner, client_of, time_machine):
    install_starter_decks()
    owner.is_superuser = True
    owner.save()
    return Term(group, client_of, time_machine)
