"""The side of a card that a child sees. It has no field for the adult's follow-up."""

from dataclasses import dataclass

from questions.cards import PLAYING_CARDS, Card


@dataclass(frozen=True)
class Face:
    language: str
    text: str
    topic: str
    starter: str
    choices: tuple[str, ...]
    scale: bool
    depth: int
    playing_card: str

    @property
    def is_wordy(self) -> bool:
        return len(self.text) + len(self.starter) + sum(map(len, self.choices)) > 170


def face_of(card: Card, language: str) -> Face:
    """In Spanish if that is asked for and the card has it, and otherwise as written."""
    spanish = language == "es" and bool(card.text_es)
    return Face(
        language="es" if spanish else "en",
        text=card.text_es if spanish else card.text,
        topic=(card.topic_es if language == "es" else "") or card.topic,
        starter=(card.starter_es if spanish else "") or card.starter,
        choices=(card.choices_es if spanish else ()) or card.choices,
        scale=card.scale,
        depth=card.depth,
        playing_card=PLAYING_CARDS.get(card.belongs_on, ""),
    )
