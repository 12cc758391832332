"""A letter is plain text, so that anybody can edit it. docs/guide/letters.md has its few marks."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings

from sessions.plans.models import Letter
from sessions.roster.models import Group

FILL_IN = re.compile(r"\{([^{}\n]*)\}")
_EVERYWHERE = ("child", "full name", "teacher", "adult", "school", "date", "when")
_MARKS = {"#": "heading", "- ": "bullet", "[ ]": "box", "[]": "box"}
_BLANK = re.compile(r"_{3,}")


class LetterLine(NamedTuple):
    style: str
    text: str = ""
    labels: tuple[str, ...] = ()  # Of lines to write on.
    language: str = ""  # Where it is not the letter's.


def fill_ins_of(kind: str) -> tuple[str, ...]:
    return (*_EVERYWHERE, "week", "skill", "questions") if kind == "week" else _EVERYWHERE


@cache
def shipped(kind: str, language: str) -> str:
    """Return the model-written wording that ships with Circledeck."""
    file = Path(__file__).with_name("shipped") / f"{kind}.{language}.txt"
    return file.read_text("utf-8").strip()


def wordings(group: Group, kind: str) -> dict[str, str]:
    """Return the group's wording of a letter, or else the shipped one, by language."""
    own = dict(group.letters.filter(kind=kind).values_list("language", "text"))
    return {code: own.get(code) or shipped(kind, code) for code, _ in settings.LANGUAGES}


def reword(group: Group, kind: str, language: str, text: str) -> None:
    """Store the group's wording. An empty text goes back to the shipped one."""
    which: dict[str, Any] = {"group": group, "kind": kind, "language": language}
    if text in ("", shipped(kind, language)):
        Letter.objects.filter(**which).delete()
    else:
        Letter.objects.update_or_create(**which, defaults={"text": text})


def lines_of(text: str, facts: Mapping[str, str]) -> Iterator[LetterLine]:
    """Split a letter into styled lines, and fill in its facts.

    Marks are read first, so that a name or a question is never taken for one.
    """

    def filled(words: str) -> str:
        return FILL_IN.sub(lambda found: facts.get(found[1].strip().lower(), ""), words).strip()

    title, *lines = filter(None, map(str.strip, text.splitlines()))
    yield LetterLine("title", filled(title.lstrip("#")))
    for line in lines:
        mark = next(filter(line.startswith, _MARKS), "")
        if set(line) == {"-"}:
            yield LetterLine("cut")
        elif line.lower() == "{questions}":
            yield from (LetterLine("question", each) for each in filled(line).splitlines())
        elif not mark and line.endswith("___"):
            yield LetterLine("blanks", labels=tuple(map(filled, _BLANK.split(line)[:-1])))
        elif words := filled(line.removeprefix(mark)):
            yield LetterLine(
                "skill" if line.lower() == "{skill}" else _MARKS.get(mark, "text"), words
            )
