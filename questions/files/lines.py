"""From the rows of a list to entries, with what the format says belongs to a card put in it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from questions.cards import MAX_CHOICES, MAX_TEXT
from questions.files.columns import Layout
from questions.files.entries import Entry, Options, Verdict
from questions.files.headers import field_named
from questions.files.source import ITEMS
from questions.files.wording import (
    LETTER,
    asks,
    ends_sentence,
    mostly,
    reads_like_label,
    split_markers,
)

MAY_WRAP = "may be the rest of the line above it"
NARROW_LINE, FULL_LINE = 35, 55  # Where a narrow column wraps, and where an editor does.
_RULE = re.compile(r"[-–—_=*~.•✂\s]*")
_ROOM_TO_ANSWER = re.compile(r"(?<=\?)\s*_{3,}$")
_BREAKS_OFF = re.compile(r"(,| (an?|the|and|or|to|of|your))$")
_FOLLOW_UP = re.compile(
    r"(?<=[?.!…]) (?:[-–—] |([(\[]))?(?:follow[- ]?up[\w ]{0,10}|tip): (.*?)(?(1)[)\]]\.?)$", re.I
)


def list_entries(layout: Layout, options: Options) -> list[Entry]:
    lines = list(_lines(layout))
    if options.every_line:
        return lines
    if layout.block.unit == "line" and not layout.block.separator:
        lines = _unwrapped(lines, join_all=options.join_lines)
    return list(_with_details(lines))


def _lines(layout: Layout) -> Iterator[Entry]:
    column = layout.columns[0].index
    rows = [row for row in layout.body if not _RULE.fullmatch(row.cell(column))]
    parts = split_markers([_ROOM_TO_ANSWER.sub("", row.cell(column)) for row in rows])
    previous = 0
    for row, (marker, text) in zip(rows, parts, strict=True):
        shape: str = row.style or "plain"
        if marker and shape != "heading" and (shape != "bold" or asks(text)):
            is_number = any(map(str.isdigit, marker))
            shape = "letter" if LETTER.fullmatch(marker) else "number" if is_number else "bullet"
        if text:  # A number with nothing after it is an unused line of the list.
            line = layout.entry(row, {"text": text}, shape)
            line.after_gap = row.number > previous + 1
            if row.aside:
                line.verdict = Verdict(f"is {row.aside}, not a card", is_guess=line.asks)
            yield line
        previous = row.number


def _unwrapped(lines: list[Entry], *, join_all: bool) -> list[Entry]:
    """Join the lines of an item, and of a sentence that blank lines set apart as a paragraph."""
    paragraphs: list[list[Entry]] = []
    for line in lines:
        is_text = line.shape == "plain" and not (line.after_gap or line.verdict or _labeled(line))
        if not (paragraphs and is_text) or paragraphs[-1][0].shape == "heading":
            paragraphs.append([])
        paragraphs[-1].append(line)
    has_gaps = any(line.after_gap for line in lines[1:])
    asking = [lines for lines in paragraphs if any(line.asks for line in lines)]
    is_one_each = mostly(asking, lambda lines: len(lines) == 1)
    joined = []
    for last, *rest in paragraphs:
        joined.append(last)
        is_prose = has_gaps and rest and ends_sentence(rest[-1].text)
        for line in rest:
            is_item = last.shape in ITEMS or bool(_labeled(last))
            is_small = line.text.split()[0].islower() and (is_item or len(last.text) >= NARROW_LINE)
            is_open = not ends_sentence(last.text)
            runs_on = is_open and (is_small or _BREAKS_OFF.search(last.text[-6:]))
            is_full = is_prose and is_one_each and len(last.text) >= FULL_LINE
            is_indented = is_item and line.indent > last.indent
            wraps = (
                (runs_on and (is_item or is_prose or join_all))
                or (is_indented and (is_open or not line.text[0].isupper()))
                or (is_full and is_open)
                or ((is_full or is_item) and "?" in line.text and not (is_open or last.asks))
            )
            if wraps and len(last.text) < 10 * MAX_TEXT and not last.verdict:
                last.values["text"] += f" {line.text}"
                last.asks = asks(last.text)
            else:
                line.doubt = MAY_WRAP if runs_on else ""
                joined.append(last := line)
    return joined


def _with_details(lines: list[Entry]) -> Iterator[Entry]:
    index = 0
    while index < len(lines):
        line, index = lines[index], index + 1
        if not line.verdict and (line.shape in ITEMS or line.asks or line.text.endswith(":")):
            if choices := _choices(line, lines[index : index + MAX_CHOICES + 1]):
                line.values["choices"] = "\n".join(choice.text for choice in choices)
                line.doubt = "" if choices[0].shape == "letter" else "has answer choices under it"
                line.asks, index = True, index + len(choices)
            while index < len(lines) and (detail := _labeled(lines[index])) and not _labeled(line):
                if lines[index].shape in ("number", "heading") and not lines[index].is_under(line):
                    break
                name, value = detail
                line.values[name], index = f"{line.values.get(name, '')} {value}", index + 1
        yield line


def _choices(line: Entry, below: list[Entry]) -> list[Entry]:
    """Lettered lines under a card, or short bullets under a question."""

    def is_choice(item: Entry) -> bool:
        is_list = item.shape == "bullet" != line.shape and line.text.endswith("?")
        return (item.is_under(line) or is_list) and not (item.verdict or _labeled(item))

    items = list(takewhile(is_choice, below))
    is_card = line.asks or (len(line.text.split()) > 3 and line.shape != "heading")
    are_answers = all(
        "?" not in i.text and (i.shape == "letter" or (reads_like_label(i.text) and not i.asks))
        for i in items
    )
    return items if is_card and are_answers and 2 <= len(items) <= MAX_CHOICES else []


def _labeled(line: Entry) -> tuple[str, str] | None:
    """The field and the value in a line like “Follow-up: Who else was there?”"""
    label, _, value = line.text.partition(":")
    name, exact = (value.strip() and field_named(label)) or ("", False)
    return (name, value.strip()) if exact and name in ("follow_up", "starter", "text_es") else None


def set_follow_up_apart(values: dict[str, str]) -> None:
    """“Who helps? (Follow-up: How?)” is a card, and a note that children must not see."""
    if len(values["text"]) < 3 * MAX_TEXT and (found := _FOLLOW_UP.search(values["text"])):
        values["follow_up"] = f"{found[2]} {values.get('follow_up', '')}".strip()
        values["text"] = values["text"][: found.start()]
