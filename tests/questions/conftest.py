import pytest

from tests.questions.factories import DeckFactory, QuestionFactory


@pytest.fixture
def deck(owner):
    deck = DeckFactory(owner=owner, name="Owl club")
    QuestionFactory(deck=deck, text="Who helps Owl?", topic="Friends", follow_up="Ask who else.")
    QuestionFactory(deck=deck, text="Stretch like a cat.", topic="Moving", depth=1)
    return deck


@pytest.fixture
def starter(db):
    starter = DeckFactory(starter=True, name="Patience", from_starter=True)
    QuestionFactory.create_batch(3, deck=starter, topic="Waiting")
    return starter


@pytest.fixture
def as_owner(client_of, owner):
    return client_of(owner)
