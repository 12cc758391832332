"""From an entry's unchecked text to a card, saying what had to be left out."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from questions import pictures
from questions.ages import AGES, BANDS, ages_named
from questions.cards import LABELS, MAX_TEXT, MAX_TOPIC, PLAYING_CARDS, Card, answer_faults
from questions.files.entries import Entry
from questions.files.source import Report
from questions.files.wording import quoted, tidy

TENDER = 3  # Also any depth that is not understood: the safe side, as the oldest ages are.
_LIMITS = {"topic": MAX_TOPIC, "topic_es": MAX_TOPIC} | dict.fromkeys(
    ("starter", "starter_es", "follow_up", "text_es"), MAX_TEXT
)
_DEPTHS = dict.fromkeys(["1", "one", "light", "easy", "low"], 1)
_DEPTHS |= dict.fromkeys(["2", "two", "everyday", "medium", "no", "false"], 2)
_DEPTHS |= dict.fromkeys(["3", "three", "tender", "deep", "hard", "high", "yes", "true"], TENDER)
_SCALES = dict.fromkeys(["yes", "y", "true", "x", "1", "sí", "si", "✓", "1-5", "1 to 5"], True)
_SCALES |= dict.fromkeys(["no", "n", "false", "0"], False)
_PLAYING_CARDS = {"any": ""} | {
    name.casefold(): code for code, label in PLAYING_CARDS.items() for name in (code, label)
}
_CODED: dict[str, tuple[dict[str, Any], str]] = {
    "scale": (_SCALES, "is not yes or no, so this card has no scale"),
    "belongs_on": (_PLAYING_CARDS, "is not 1 to 10, Wild or Garbage, so any card can ask this"),
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null"}
_EXCEL_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|N/A|DIV/0!|NULL!|NUM!|ERROR!)")


def fault_in(text: str) -> str:
    """Why it cannot be a card's question, completing “This …”."""
    text = tidy(text)
    if len(text) > MAX_TEXT:
        return f"is over the {MAX_TEXT} characters that a card holds. Shorten or divide it"
    if _EXCEL_ERROR.fullmatch(text):
        return "is an error that the spreadsheet shows. Retype the question"
    return "" if text else "has nothing in it that can be seen"


def card_from(entry: Entry, depths: Mapping[str, int], report: Report) -> Card:
    text = tidy(entry.values["text"])
    if any("\ufffd" in value for value in entry.values.values()):
        report.problem(entry.where, f"A letter in {quoted(text)} was lost when the file was saved.")
    if re.search(r"</\w+>|<br\b|&nbsp;", text):
        report.problem(entry.where, f"{quoted(text)} has a web page’s code in it.")
    word = entry.values.get("depth", "")
    if not (depth := depths.get(depth_key(word)) or depth_named(word)):
        message = f"Depth {quoted(word)} is not 1, 2 or 3, so the card is tender."
        report.problem(entry.where, message)
    details = _details(entry, report)
    details |= _answers(entry, details.get("scale", False), report)
    details |= _pictures(entry, details.get("choices", ()), report)
    return Card(text=text, depth=depth or TENDER, ages=_ages(entry, report), **details)


def depth_key(word: str) -> str:
    return _code(word)[:40]


def depth_named(word: str) -> int | None:
    return Card.depth if (code := _code(word)) in _NOTHING else _DEPTHS.get(code)


def _code(value: str) -> str:
    """“Level 2”, “2.0” and “2 (everyday)” are all “2”."""
    code = unicodedata.normalize("NFKC", tidy(value[:100])).casefold()
    code = re.sub(r"^(level|depth|nivel) ?(?=.)", "", code)
    return re.sub(r"[.,]0*$|(?<=\d)([.,]0*)?e\+0+$|(?<=^\d)[ :(=.–—-]+[a-z]+\)?$", "", code)


def _details(entry: Entry, report: Report) -> dict[str, Any]:
    found = {}
    for field, raw in entry.values.items():
        if field in _CODED and (code := _code(raw)) not in _NOTHING:
            meanings, fault = _CODED[field]
            value = meanings.get(code)
        elif field in _LIMITS:
            fault = f"is over {_LIMITS[field]} characters, so the card comes without it"
            value = text if len(text := tidy(raw)) <= _LIMITS[field] else None
        else:
            continue
        if value is None:
            report.problem(entry.where, f"{LABELS[field]} {quoted(raw)} {fault}.")
        else:
            found[field] = value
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


def _ages(entry: Entry, report: Report) -> str:
    word = tidy(entry.values.get("ages", "")[:100]).casefold()
    ages = "" if word in _NOTHING else ages_named(word)
    if ages is None and (ages := ages_named(_typed_before_excel(word))) is not None:
        message = f"Excel made a date of the ages, {quoted(word)}. They were read as "
        report.problem(entry.where, f"{message}{AGES.get(ages, 'all ages')}.")
    if ages is None:
        ages = BANDS[-1]
        message = f"Ages {quoted(word)} is not like “6 to 8”, so the card is for {AGES[ages]}."
        report.problem(entry.where, message)
    return ages


def _typed_before_excel(date: str) -> str:
    """Excel makes “12-14” December 14, or in some countries the first of December 2014."""
    for number, month in enumerate(_MONTHS, start=1):
        date = re.sub(rf"\b{month}[a-z]*", str(number), date)
    numbers = re.findall(r"\d+", date) if re.fullmatch(r"\d+([-/. ]+\d+){1,2}", date) else []
    short = [number for number in numbers if len(number) < 3][:2]
    year = next((number[2:] for number in numbers if len(number) == 4), "")
    return "-".join(year if int(number) == 1 else number for number in short)


def _pictures(entry: Entry, choices: tuple[str, ...], report: Report) -> dict[str, Any]:
    def checked(line: str) -> str:
        try:
            return "" if line.casefold() in _NOTHING else pictures.checked(tidy(line))
        except pictures.BadPicture as fault:
            report.problem(entry.where, f"{fault} The card comes without it.")
            return ""

    cell = entry.values.get("choice_pictures", "")
    has_lines = "\n" in cell or "[picture " in cell
    lines = cell.splitlines() if has_lines else re.findall(r"[^\s,;|/]+", cell)
    if choices and lines and len(lines) != len(choices):
        message = "Give one picture for each answer choice, or “-” for none. They are left out."
        report.problem(entry.where, message)
    of_choices = list(map(checked, lines)) if len(lines) == len(choices) else []
    picture = checked(entry.values.get("picture", ""))
    return {"picture": picture, "choice_pictures": pictures.fitted(of_choices, choices)}


def _split_choices(cell: str) -> tuple[str, ...]:
    if cell.casefold() in _NOTHING:
        return ()
    separator = next((mark for mark in ("\n", "|", ";", " / ", ",", "/") if mark in cell), "\n")
    return tuple(filter(None, map(tidy, cell.split(separator))))
