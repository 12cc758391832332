"""A question card as somebody sees it: in the preview, on a screen, on paper and in the record."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from questions.cards import Card


@dataclass(frozen=True)
class Face:
    """All of it may be shown to a child, so it has no field for the adult's follow-up.

    Faces are stored with responses: give a new field a default.
    """

    language: str
    text: str
    topic: str = ""
    starter: str = ""
    choices: tuple[str, ...] = ()
    scale: bool = False

    @property
    def length(self) -> str:
        """How much there is to fit, as a CSS class."""
        size = len(self.text) + sum(map(len, self.choices))
        return "long" if size > 190 else "medium" if size > 100 else "short"

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"choices": list(self.choices)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "choices": tuple(data.get("choices", ()))})


def face_of(card: Card, language: str) -> Face:
    """In Spanish if that is asked for and the question has it, and otherwise as written.

    An English starter cannot begin a Spanish answer, and a child with choices to tap needs none.
    """
    spanish = language == "es" and bool(card.text_es)
    starter = card.starter_es if spanish else card.starter
    return Face(
        language="es" if spanish else "en",
        text=card.text_es if spanish else card.text,
        topic=(spanish and card.topic_es) or card.topic,
        starter="" if card.choices else starter,
        choices=(spanish and card.choices_es) or card.choices,
        scale=card.scale,
    )
