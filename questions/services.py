"""Writes to facilitators' decks."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from questions.cards import MAX_CARDS, Card
from questions.models import MAX_DECK_NAME, Deck, Question, User

BATCH = 200
ABANDONED_AFTER = timedelta(hours=1)


class DeckFull(Exception):
    def __init__(self, deck: Deck) -> None:
        super().__init__(
            f"A deck holds up to {MAX_CARDS:,} cards, and these would not fit in “{deck}”. "
            "Put them in another deck."
        )


def create_deck(user: User, name: str, cards: Iterable[Card]) -> Deck:
    with _hidden_deck(user, [Question.from_card(card) for card in cards]) as deck:
        _reveal(deck, name)
    return deck


def add_cards(deck: Deck, user: User, cards: Sequence[Card]) -> None:
    check_room(deck, len(cards))
    with _hidden_deck(user, [Question.from_card(card) for card in cards]) as hidden:
        move_cards(hidden.questions.all(), deck)


def copy_deck(source: Deck, user: User, *, stand_in: bool = False) -> Deck:
    """With `stand_in`, the copy takes a starter deck's place in the user's lists."""
    with _hidden_deck(user, [_copy_of(question) for question in source.questions.all()]) as deck:
        deck.description = source.description
        deck.from_starter = source.from_starter
        deck.key = source.key if stand_in else ""
        _reveal(deck, source.name if stand_in else _copy_name(source, user))
    return deck


def editable_deck(deck: Deck, user: User) -> Deck:
    """The deck itself if it is the user's, and otherwise their copy of it."""
    if deck.owner_id == user.pk:
        return deck
    if not deck.is_starter:
        return copy_deck(deck, user)
    stand_in = Deck.objects.owned_by(user).filter(key=deck.key)
    try:
        return stand_in.first() or copy_deck(deck, user, stand_in=True)
    except IntegrityError:  # A double click, and the other request won.
        return stand_in.get()


def set_shared(deck: Deck, *, shared: bool) -> None:
    deck.shared = shared
    deck.save(update_fields=["shared"])


def save_card(question: Question, changed: Collection[str]) -> None:
    if question.pk is None or "deck" in changed:
        question.position, question.key = next_position(question.deck), ""
    if (question.pk is None or "topic" in changed) and "topic_es" not in changed:
        # The old topic's Spanish would be wrong now. Borrow the new one's from a neighbor.
        neighbors = question.deck.questions.filter(topic=question.topic).exclude(topic_es="")
        question.topic_es = neighbors.values_list("topic_es", flat=True).first() or ""
    question.save()


def move_cards(questions: QuerySet[Question], deck: Deck) -> None:
    arriving = questions.exclude(deck=deck)
    with transaction.atomic():
        check_room(deck, arriving.count())
        arriving.update(deck=deck, key="", position=F("position") + next_position(deck))


def copy_cards(questions: QuerySet[Question], deck: Deck, user: User) -> None:
    check_room(deck, questions.count())
    copies = [_copy_of(question, keep_key=False) for question in questions]
    with _hidden_deck(user, copies) as hidden:
        move_cards(hidden.questions.all(), deck)


def next_position(deck: Deck) -> int:
    last: int | None = deck.questions.aggregate(last=Max("position"))["last"]
    return 0 if last is None else last + 1


def check_room(deck: Deck, arriving: int) -> None:
    if deck.questions.count() + arriving > MAX_CARDS:
        raise DeckFull(deck)


@contextmanager
def _hidden_deck(user: User, questions: list[Question]) -> Iterator[Deck]:
    """A deck that nobody can see, holding the cards. It is removed unless it gets revealed.

    SQLite has one write lock, so one long transaction would stall every running game.
    The cards go in as short batches, and become visible in one last statement.
    """
    now = timezone.now()
    Deck.objects.filter(filling_since__lt=now - ABANDONED_AFTER).delete()  # Left by a crash.
    deck = Deck.objects.create(owner_id=user.pk, filling_since=now)
    try:
        for position, question in enumerate(questions):
            question.deck, question.position = deck, position
        for start in range(0, len(questions), BATCH):
            Question.objects.bulk_create(questions[start : start + BATCH])
        yield deck
    finally:
        Deck.objects.filter(pk=deck.pk, filling_since__isnull=False).delete()


def _reveal(deck: Deck, name: str) -> None:
    deck.name, deck.filling_since = name, None
    with transaction.atomic():
        deck.save()


def _copy_of(question: Question, *, keep_key: bool = True) -> Question:
    return Question.from_card(
        question.as_card(),
        key=question.key if keep_key else "",
        original_id=question.original_id or question.pk,
    )


def _copy_name(source: Deck, user: User) -> str:
    taken = set(Deck.objects.owned_by(user).values_list("name", flat=True))
    endings = [" (copy)", *(f" (copy {number})" for number in range(2, len(taken) + 2))]
    names = (source.name[: MAX_DECK_NAME - len(ending)] + ending for ending in endings)
    return next(name for name in names if name not in taken)
