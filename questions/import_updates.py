"""An export that comes back to a deck: which row is which card, and what would change."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from questions.cards import CARD_FIELDS, LABELS, Card, answer_faults, fingerprint
from questions.files.entries import Entry
from questions.files.export import labeled_cells
from questions.files.headers import CARD_ID, field_named
from questions.files.reader import Reading
from questions.models import Deck, Question, User
from questions.outdated import outdated_by
from questions.pictures import following

CARD_ID_FORMAT = re.compile(r"card-([0-9]{1,17})-([0-9a-f]+)")
ROWS_TO_FIND_A_DECK_BY = 200
OLD_ENDING_LENGTH = 4


def card_id(question: Question) -> str:
    return f"card-{question.pk}-{question.id_ending}"


def deck_exported(reading: Reading, user: User) -> Deck | None:
    """The user's deck that the file's first cards came from."""
    entries = [e for e in reading.entries if CARD_ID in e.values][:ROWS_TO_FIND_A_DECK_BY]
    own = Question.objects.filter(deck__in=Deck.objects.owned_by(user))
    known = _cards_by_id(entries, own.filter(pk__in=[row.pk for row in _identified(entries)]))
    return Deck.objects.filter(pk__in={each.deck_id for each in known.values()}).first()


class _Identified(NamedTuple):
    id: str
    pk: int
    ending: str
    text: str


def _identified(entries: Iterable[Entry]) -> Iterator[_Identified]:
    for entry in entries:
        if id_ := CARD_ID_FORMAT.fullmatch(entry.values.get(CARD_ID, "")):
            yield _Identified(id_[0], int(id_[1]), id_[2], entry.values.get("text", ""))


def _cards_by_id(entries: Iterable[Entry], questions: Iterable[Question]) -> dict[str, Question]:
    """Return the cards that the file's IDs name.

    Version 0.2.0 made an ID's ending from the secret key, which its backups do not hold. After
    one of those is restored, numbers count alone if at least half of them have their card's words.
    """
    by_pk = {question.pk: question for question in questions}
    pairs = [(row, by_pk[row.pk]) for row in _identified(entries) if row.pk in by_pk]
    exact = {row.id: card for row, card in pairs if row.ending == card.id_ending}
    old = [
        (row, card)
        for row, card in pairs
        if len(row.ending) == len(card.id_ending) == OLD_ENDING_LENGTH
    ]
    likely = {row.id: card for row, card in old}
    unchanged = {row.id for row, card in old if fingerprint(row.text) == fingerprint(card.text)}
    return likely | exact if 2 * len(unchanged) >= len(likely) else exact


@dataclass(frozen=True)
class Update:
    question: Question  # As it is stored.
    before: Card  # As an export of it would be.
    card: Card  # As it would be.

    @cached_property
    def changes(self) -> list[tuple[str, object, object]]:
        """Each as its label, what it is and what it would be."""
        old, new = labeled_cells(self.before), labeled_cells(self.card)
        return [(label, old[label], new[label]) for label in old if old[label] != new[label]]

    @property
    def outdates(self) -> list[str]:
        return [LABELS[part] for part in outdated_by(self.before, self.card, ())]


def find_updates(reading: Reading, deck: Deck) -> dict[str, Update]:
    """By the key of each row that is a card of the deck."""
    rows = {e.key: (e, e.card) for e in reading.entries if e.card and e.shape == "export"}
    questions = list(deck.questions.all())
    in_file = {card.pk: id_ for id_, card in _cards_by_id(reading.entries, questions).items()}
    unclaimed = {in_file.get(card.pk, card_id(card)): card for card in questions}
    given = _fields_given(reading)
    updates = {}
    # A row that was copied to make a new card has the ID too, so the unchanged row goes first.
    likenesses: list[Callable[[str, str], Hashable]] = [
        lambda id_, text: (id_, fingerprint(text)),
        lambda id_, text: id_,
        lambda id_, text: fingerprint(text),
    ]
    for likeness in likenesses:
        alike = defaultdict(list)
        for id_, question in reversed(unclaimed.items()):
            alike[likeness(id_, question.text)].append(id_)
        for key, (entry, card) in rows.items():
            if key not in updates and (
                ids := alike[likeness(entry.values.get(CARD_ID, ""), card.text)]
            ):
                question = unclaimed.pop(ids.pop())
                before = question.in_play()
                updates[key] = Update(question, before, _merged(before, card, given))
    return updates


def _fields_given(reading: Reading) -> set[str]:
    """A blank column clears its field. One that was deleted, or is not imported, leaves it."""
    given = set()
    for layout in (layout for layout in reading.layouts if layout.is_our_export):
        names = layout.header.cells if layout.header else []
        fields = {index: named[0] for index, n in enumerate(names) if (named := field_named(n))}
        given |= set((fields | {column.index: column.field for column in layout.columns}).values())
    if "choices" not in given:  # Their pictures cannot be read without them.
        given.discard("choice_pictures")
    return given.intersection(CARD_FIELDS)


def _merged(stored: Card, card: Card, given: set[str]) -> Card:
    merged = replace(stored, **{name: getattr(card, name) for name in given})
    if answer_faults(merged.choices, merged.choices_es, merged.scale):
        merged = replace(merged, choices=card.choices, choices_es=card.choices_es, scale=card.scale)
    if merged.choice_pictures == stored.choice_pictures:
        moved = following(stored.choice_pictures, stored.choices, merged.choices)
        return replace(merged, choice_pictures=moved)
    return merged
