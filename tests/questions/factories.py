import factory

from questions.models import Deck, Question
from tests.factories import FacilitatorFactory


class DeckFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Deck

    class Params:
        starter = factory.Trait(owner=None, key=factory.Sequence("starter-{}".format))

    owner = factory.SubFactory(FacilitatorFactory)
    name = factory.Sequence("Deck {}".format)


class QuestionFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Question

    deck = factory.SubFactory(DeckFactory)
    position = factory.Sequence(int)
    text = factory.Sequence("What would otter number {} do?".format)
