"""What a new version of a starter deck brings to the copies that facilitators have made of it.

Only the difference between the two versions is applied, so an edit stays, and so does a deletion.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mode

from questions import services
from questions.cards import MAX_CARDS, fingerprint
from questions.models import Deck, Question

# What may change in a copy, and the wording that it was chosen for.
CHOSEN_FOR = {"ages": "text", "picture": "text", "choice_pictures": "choices"}


def fill_in_copies(before: Sequence[Question], after: Sequence[Question]) -> None:
    """Brings pictures and ages to the copied cards that still read as the starter's do."""
    old, new = _by_id(before), _by_id(after)
    copies = list(Question.objects.filter(original_id__in=old.keys() & new.keys()))
    for copy in copies:
        was, now = old[copy.original_id], new[copy.original_id]
        for part, wording in CHOSEN_FOR.items():
            reads_alike = fingerprint(getattr(copy, wording)) == fingerprint(getattr(now, wording))
            if reads_alike and getattr(copy, part) == getattr(was, part):
                setattr(copy, part, getattr(now, part))
    services.write(copies, CHOSEN_FOR)


def add_to_copies(before: Sequence[Question], added: Sequence[Question]) -> None:
    """A new card joins its topic under the name that the copy has for it, unless that is gone."""
    originals = _by_id(before)
    # Only a copy of the whole deck keeps its cards' keys.
    copied = Question.objects.filter(original_id__in=originals).exclude(key="")
    for deck in Deck.objects.filter(pk__in=copied.values("deck")):
        names = defaultdict(list)
        for copy in copied.filter(deck=deck):
            names[originals[copy.original_id].topic].append((copy.topic, copy.in_play().topic_es))
        keys = list(deck.questions.values_list("key", flat=True))
        wanted = [card for card in added if card.topic in names and card.key not in keys]
        arriving = list(map(services.copy_of, wanted[: max(0, MAX_CARDS - len(keys))]))
        for position, card in enumerate(arriving, start=services.next_position(deck)):
            card.deck, card.position = deck, position
            card.topic, card.topic_es = mode(names[card.topic])
        Question.objects.bulk_create(arriving)


def _by_id(cards: Sequence[Question]) -> dict[int | None, Question]:
    return {card.pk: card for card in cards}
