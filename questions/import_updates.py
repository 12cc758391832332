"""An export that comes back to a deck: which row is which card, and what would change."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.crypto import salted_hmac

from questions.cards import CARD_FIELDS, LABELS, Card, answer_faults, fingerprint
from questions.files.export import labeled_cells
from questions.files.headers import CARD_ID, field_named
from questions.files.reader import Reading
from questions.models import Deck, Question, User
from questions.outdated import outdated_by
from questions.pictures import following


def card_id(pk: int) -> str:
    """The ending tells it from the card that has the same number on another computer."""
    return f"card-{pk}-{salted_hmac(__name__, str(pk)).hexdigest()[:4]}"


def deck_exported(reading: Reading, user: User) -> Deck | None:
    """The user's deck that the file's first cards came from."""
    ids = [entry.values.get(CARD_ID, "") for entry in reading.entries[:200]]
    numbers = [number for id_ in ids for number in id_.split("-")[1:2] if number.isdecimal()]
    pks = [int(n) for n in numbers if len(n) < 18 and card_id(int(n)) in ids]
    return Deck.objects.owned_by(user).filter(questions__in=pks).first()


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
    rows = {line.entry.key: (line.entry, line.card) for line in reading.lines if line.card}
    unclaimed = {card_id(question.pk): question for question in deck.questions.all()}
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
    for layout in reading.layouts:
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
