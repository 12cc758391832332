"""The parts of a card that were written for its earlier wording, and so are kept out of play."""

from collections.abc import Collection
from dataclasses import replace

from questions.cards import Card, fingerprint

WRITTEN_FOR = {
    "picture": ("text",),
    "choice_pictures": ("choices",),
    "starter": ("text", "choices"),
    "text_es": ("text",),
    "topic_es": ("topic",),
    "starter_es": ("text", "choices", "starter"),
    "choices_es": ("choices",),
}
_BLANK = Card(text="")


def outdated_by(before: Card, after: Card, already: Collection[str]) -> list[str]:
    """A part that is edited along with its source, or later, is up to date."""

    def is_outdated(part: str) -> bool:
        if not getattr(after, part) or getattr(after, part) != getattr(before, part):
            return False
        sources = WRITTEN_FOR[part]
        return part in already or any(_gist(before, s) != _gist(after, s) for s in sources)

    return list(filter(is_outdated, WRITTEN_FOR))


def without(card: Card, parts: Collection[str]) -> Card:
    return replace(card, **{part: getattr(_BLANK, part) for part in parts})


def _gist(card: Card, part: str) -> list[str]:
    """Mending a capital letter or an end mark outdates nothing."""
    return list(map(fingerprint, card.choices if part == "choices" else [getattr(card, part)]))
