"""A question card as somebody sees it: in the preview, on a screen, on paper and in the record."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import zip_longest
from typing import Any, Self

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from questions.cards import Card
from questions.pictures import UPLOAD


@dataclass(frozen=True)
class Picture:
    """An emoji, or the key of an upload with its description."""

    emoji: str = ""
    key: str = ""
    description: str = ""

    def __str__(self) -> str:
        return self.emoji or f"[Picture: {self.description}]"

    @property
    def url(self) -> str:
        return reverse("questions:picture", args=[self.key])

    @property
    def html(self) -> SafeString:
        if self.emoji:
            return format_html('<span class="picture">{}</span>', self.emoji)
        return format_html('<img class="picture" src="{}" alt="{}">', self.url, self.description)

    @property
    def tablet_html(self) -> SafeString:
        """Like `html`, but an upload has no address: the tablet's script fetches it sealed."""
        if self.emoji:
            return self.html
        tag = '<img class="picture" data-picture="{}" alt="{}">'
        return format_html(tag, self.key, self.description)


def picture_in(line: str, language: str = "en") -> Picture | None:
    if upload := UPLOAD.fullmatch(line):
        description = (language == "es" and upload[2]) or upload[1]
        return Picture(key=upload[3], description=description.strip())
    return Picture(emoji=line) if line else None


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
    picture: Picture | None = None
    choice_pictures: tuple[Picture | None, ...] = ()

    @property
    def pictured_choices(self) -> list[tuple[str, Picture | None]]:
        return list(zip_longest(self.choices, self.choice_pictures))

    @property
    def to_tap(self) -> tuple[str, ...]:
        """The choices or the scale's numbers. Empty for a question that is answered in words."""
        return ("1", "2", "3", "4", "5") if self.scale else self.choices

    def picture_of(self, choice: str) -> Picture | None:
        return dict(self.pictured_choices).get(choice)

    @property
    def length(self) -> str:
        """How much there is to fit, as a CSS class."""
        size = len(self.text) + sum(map(len, self.choices))
        return "long" if size > 190 else "medium" if size > 100 else "short"

    def to_json(self) -> dict[str, Any]:
        data = asdict(self)
        return data | {name: list(data[name]) for name in ("choices", "choice_pictures")}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        stored = [data.get("picture"), *data.get("choice_pictures", ())]
        picture, *of_choices = (Picture(**each) if each else None for each in stored)
        parts = {"picture": picture, "choice_pictures": tuple(of_choices)}
        return cls(**{**data, **parts, "choices": tuple(data.get("choices", ()))})


def face_of(card: Card, language: str) -> Face:
    """In Spanish if that is asked for and the question has it, and otherwise as written.

    An English starter cannot begin a Spanish answer, and a child with choices to tap needs none.
    """
    spanish = language == "es" and bool(card.text_es)
    starter = card.starter_es if spanish else card.starter
    language = "es" if spanish else "en"
    return Face(
        language=language,
        text=card.text_es if spanish else card.text,
        topic=(spanish and card.topic_es) or card.topic,
        starter="" if card.choices else starter,
        choices=(spanish and card.choices_es) or card.choices,
        scale=card.scale,
        picture=picture_in(card.picture, language),
        choice_pictures=tuple(picture_in(line, language) for line in card.choice_pictures),
    )
