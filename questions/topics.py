"""A deck spells each of its topics one way, so that “school” and “School” are one topic."""

from collections.abc import Iterable, Sequence

from django.db.models import Case, QuerySet, Value, When

from questions.models import Deck, Question


def spellings(topics: Iterable[str]) -> dict[str, str]:
    """The first spelling of each topic, by its casefolded name."""
    first: dict[str, str] = {}
    for topic in topics:
        first.setdefault(topic.casefold(), topic)
    return first


def topics_of(cards: QuerySet[Question]) -> list[str]:
    return list(spellings(cards.exclude(topic="").values_list("topic", flat=True)).values())


def spell_alike(questions: Sequence[Question], known: Iterable[str] = ()) -> None:
    spelled = spellings([*known, *(question.topic for question in questions)])
    for question in questions:
        question.topic = spelled[question.topic.casefold()]


def spelled_as_in(deck: Deck, arriving: QuerySet[Question]) -> Case:
    """The topic for the update that moves these cards into the deck."""
    theirs = list(dict.fromkeys(arriving.values_list("topic", flat=True)))
    spelled = spellings([*topics_of(deck.questions.all()), *theirs])
    respellings = [
        When(topic=topic, then=Value(spelled[topic.casefold()]))
        for topic in theirs
        if spelled[topic.casefold()] != topic
    ]
    return Case(*respellings, default="topic")


def file_under_topics(deck: Deck, questions: Sequence[Question]) -> None:
    """Gives cards that are about to be saved the deck's spelling and Spanish for their topics.

    Changing only the capitals of a card's topic respells it for the whole deck.
    """
    stored = deck.questions.filter(pk__in=[question.pk for question in questions])
    was = dict(stored.values_list("pk", "topic"))
    for old, new in dict.fromkeys((was[q.pk], q.topic) for q in questions if q.pk in was):
        if old != new and old.casefold() == new.casefold():
            deck.questions.filter(topic=old).update(topic=new)
    spell_alike(questions, topics_of(deck.questions.all()))

    translated = deck.questions.exclude(topic_es="").values_list("topic", "topic_es", "out_of_date")
    spanish = {topic: name for topic, name, marks in translated if "topic_es" not in marks}
    for question in questions:
        if not question.in_play().topic_es and (question.topic in spanish or not question.topic):
            question.name_topic_in_spanish(spanish.get(question.topic, ""))
