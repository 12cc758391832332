"""From an entry's unchecked text to a card, saying what had to be left out."""

import re
import unicodedata
from typing import Any

from questions.cards import (
    DEFAULT_DEPTH,
    LABELS,
    MAX_TEXT,
    MAX_TOPIC,
    PLAYING_CARDS,
    Card,
    answer_faults,
)
from questions.files.source import Entry, Report
from questions.files.wording import quoted, tidy, unscramble

_LIMITS = {"topic": MAX_TOPIC, "topic_es": MAX_TOPIC} | dict.fromkeys(
    ("starter", "starter_es", "follow_up", "text_es"), MAX_TEXT
)
_DEPTHS = {
    word: depth
    for depth, words in enumerate(
        ("1 one light easy low", "2 two everyday medium", "3 three tender deep hard high"), start=1
    )
    for word in words.split()
}
_SCALES = dict.fromkeys(["yes", "y", "true", "x", "1", "sí", "si", "✓", "1-5", "1 to 5"], True)
_SCALES |= dict.fromkeys(["no", "n", "false", "0"], False)
_PLAYING_CARDS = {"any": ""} | {
    name.casefold(): code for code, label in PLAYING_CARDS.items() for name in (code, label)
}
_CODED: dict[str, tuple[dict[str, Any], str]] = {
    "depth": (_DEPTHS, f"is not 1, 2 or 3, so this card has depth {DEFAULT_DEPTH}"),
    "scale": (_SCALES, "is not yes or no, so this card has no scale"),
    "belongs_on": (_PLAYING_CARDS, "is not 1 to 10, Wild or Garbage, so any card can ask this"),
}
_NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null"}
_EXCEL_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|N/A|DIV/0!|NULL!|NUM!|ERROR!)")


def card_from(entry: Entry, report: Report) -> Card | None:
    where, raw = entry
    text = _clean(raw["text"])
    if not text:
        return None
    if len(text) > MAX_TEXT:
        report.problem(
            where,
            f"{quoted(text)} has {len(text):,} characters and a card holds {MAX_TEXT}, "
            "so it is left out. Shorten it, or put each question on a line of its own.",
        )
        return None
    if _EXCEL_ERROR.fullmatch(text):
        report.problem(where, f"The spreadsheet shows the error {text} here. Retype the question.")
        return None
    if any("\ufffd" in value for value in raw.values()):
        report.problem(where, f"A letter in {quoted(text)} was lost when the file was saved.")
    details = _wordings(entry, report) | _coded(entry, report)
    return Card(text=text, **details | _answers(entry, details.get("scale", False), report))


def _clean(text: str) -> str:
    return tidy(unscramble(text))


def _wordings(entry: Entry, report: Report) -> dict[str, Any]:
    found = {}
    for field, limit in _LIMITS.items():
        value = _clean(entry.values[field]) if field in entry.values else ""
        if len(value) <= limit:
            found[field] = value
        else:
            report.problem(
                entry.where,
                f"{LABELS[field]} {quoted(value)} is over {limit} characters, "
                "so the card comes without it.",
            )
    return found


def _coded(entry: Entry, report: Report) -> dict[str, Any]:
    found = {}
    for field, (meanings, otherwise) in _CODED.items():
        value = unicodedata.normalize("NFKC", tidy(entry.values.get(field, "")))
        if value.casefold() in _NOTHING:
            continue
        # “Level 2”, “2.0”, “2 (everyday)”
        code = re.sub(r"^(level|depth|nivel) ?", "", value.casefold())
        code = re.sub(r"[.,]0*$|(?<=\d)([.,]0*)?e\+0+$|(?<=^\d)[ :(=.–—-]+[a-z]+\)?$", "", code)
        if code in meanings:
            found[field] = meanings[code]
        else:
            report.problem(entry.where, f"{LABELS[field]} {quoted(value)} {otherwise}.")
    return found


def _answers(entry: Entry, scale: bool, report: Report) -> dict[str, Any]:
    choices = _split_choices(entry.values.get("choices", ""))
    choices_es = _split_choices(entry.values.get("choices_es", ""))
    faults = answer_faults(choices, choices_es, scale)
    if "choices" in faults:
        report.problem(entry.where, f"{faults['choices']} The card comes without its choices.")
        return {}
    if "choices_es" in faults:
        report.problem(entry.where, f"{faults['choices_es']} The Spanish ones are left out.")
        choices_es = ()
    if "scale" in faults:
        report.problem(entry.where, f"{faults['scale']} It keeps the choices.")
    return {"choices": choices, "choices_es": choices_es, "scale": scale and not choices}


def _split_choices(cell: str) -> tuple[str, ...]:
    if cell.casefold() in _NOTHING:
        return ()
    separator = next((mark for mark in ("\n", "|", ";", " / ", ",", "/") if mark in cell), "\n")
    return tuple(filter(None, map(_clean, cell.split(separator))))
