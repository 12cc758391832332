"""What a card says, apart from where it is stored, and the limits that every card obeys."""

import unicodedata
from dataclasses import dataclass, fields

MAX_CARDS = 5000
MAX_TEXT = 300
MAX_TOPIC = 100
MAX_CHOICES = 8
MAX_CHOICE = 120
DEFAULT_DEPTH = 2
PLAYING_CARDS = {str(number): str(number) for number in range(1, 11)} | {
    "W": "Wild",
    "G": "Garbage",
}


@dataclass(frozen=True)
class Card:
    text: str
    topic: str = ""
    depth: int = DEFAULT_DEPTH
    starter: str = ""
    follow_up: str = ""
    choices: tuple[str, ...] = ()
    scale: bool = False
    belongs_on: str = ""
    text_es: str = ""
    topic_es: str = ""
    starter_es: str = ""
    choices_es: tuple[str, ...] = ()
    ages: str = ""
    picture: str = ""
    choice_pictures: tuple[str, ...] = ()  # One for each choice, or none at all.

    @property
    def pictures(self) -> tuple[str, ...]:
        return self.picture, *self.choice_pictures


CARD_FIELDS = tuple(field.name for field in fields(Card))

# One name for each field, in the editor, the import preview and the export's header.
LABELS = {
    "text": "Question",
    "topic": "Topic",
    "depth": "Depth",
    "starter": "Sentence starter",
    "follow_up": "Follow-up",
    "choices": "Answer choices",
    "scale": "1 to 5 scale",
    "belongs_on": "Playing card",
    "text_es": "Question in Spanish",
    "topic_es": "Topic in Spanish",
    "starter_es": "Sentence starter in Spanish",
    "choices_es": "Answer choices in Spanish",
    "ages": "Ages",
    "picture": "Picture",
    "choice_pictures": "Choice pictures",
}


def answer_faults(
    choices: tuple[str, ...], choices_es: tuple[str, ...], scale: bool
) -> dict[str, str]:
    """What is wrong with a card's way of answering, by field."""
    faults = {}
    for field, listed in (("choices", choices), ("choices_es", choices_es)):
        if len(listed) > MAX_CHOICES:
            faults[field] = f"A card has room for {MAX_CHOICES} answer choices, not {len(listed)}."
        elif len(listed) == 1:
            faults[field] = "Give at least two answer choices, one on each line."
        elif any(len(choice) > MAX_CHOICE for choice in listed):
            faults[field] = f"Keep each answer choice to {MAX_CHOICE} characters."
    if choices_es and len(choices_es) != len(choices):
        faults["choices_es"] = "Give one Spanish choice for each English one, in the same order."
    if choices and scale:
        faults["scale"] = "A card has answer choices or a scale, not both."
    return faults


_PLAIN_MARKS = str.maketrans("‘’“”", "''\"\"")


def fingerprint(text: str) -> str:
    """The same for two wordings that differ only in case, spacing, quote style or end mark."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN_MARKS)
    return " ".join(plain.split()).rstrip(".?! ")
