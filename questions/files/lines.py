"""The lines of a list, with what belongs to a card gathered into it."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from questions.cards import MAX_CHOICES, MAX_TEXT
from questions.files.entries import Entry
from questions.files.headers import field_named
from questions.files.source import FileRow
from questions.files.wording import (
    LETTER,
    ends_sentence,
    has_words,
    is_spanish,
    mostly,
    reads_like_card,
    reads_like_label,
    split_markers,
)

NARROW_LINE, FULL_LINE = 35, 55  # Where a narrow column wraps, and where an editor does.
_RULE = re.compile(r"[-–—_=*~.•✂\s]*")
_ROOM_TO_ANSWER = re.compile(r"(?<=\?)\s*_{3,}$")
_DETAILS = ("follow_up", "starter", "text_es")
_INLINE_LABEL = re.compile(
    r"([(\[])([^()\[\]:]{1,30}):|(?<=[?.!…])\s(?:[-–—]\s)?(follow[- ]?up\b[\w ]{0,10}):", re.I
)


@dataclass(eq=False)
class ListLine:
    row: FileRow
    marker: str
    text: str
    after_gap: bool
    details: dict[str, str] = field(default_factory=dict)

    @property
    def is_item(self) -> bool:
        return (bool(self.marker) or self.row.style == "item") and not self.is_heading

    @property
    def is_heading(self) -> bool:
        return self.row.style == "heading"

    @property
    def kind_of_marker(self) -> str:
        if LETTER.fullmatch(self.marker):
            return "letter"
        return "number" if any(map(str.isdigit, self.marker)) else "bullet"

    def is_under(self, parent: "ListLine") -> bool:
        is_lettered = self.kind_of_marker == "letter" != parent.kind_of_marker
        return self.is_item and (self.row.indent > parent.row.indent or is_lettered)


def lines_of(rows: list[FileRow], column: int) -> list[ListLine]:
    rows = [row for row in rows if not _RULE.fullmatch(row.cell(column))]
    parts = split_markers([_ROOM_TO_ANSWER.sub("", row.cell(column)) for row in rows])
    lines, previous = [], rows[0].number if rows else 0
    for row, (marker, text) in zip(rows, parts, strict=True):
        if text:  # A number with nothing after it is an unused line of the list.
            lines.append(ListLine(row, marker, text, after_gap=row.number > previous + 1))
        previous = row.number
    return lines


def gathered(lines: list[ListLine], *, can_wrap: bool) -> list[ListLine]:
    """With wrapped lines joined, and each card's choices, follow-up and Spanish in its details."""
    body = [line for line in lines if not (line.is_heading or line.text[0].islower())]
    # Where each card is set off from the next, a line that is not set off is no new card.
    is_spaced = mostly(body, lambda line: line.after_gap or line.is_item or line is body[0])
    joined: list[ListLine] = []
    for line in lines:
        if can_wrap and joined and _continues(line, joined[-1], is_spaced):
            joined[-1].text += f" {line.text}"
        else:
            joined.append(line)
    kept: list[ListLine] = []
    taken = 0
    for index, line in enumerate(joined):
        if index < taken:
            continue
        detail = _detail(line, kept[-1]) if kept else None
        if not detail:
            kept.append(line)
        details = kept[-1].details
        if detail:  # A follow-up is for the adult, so it must not end up in a card of its own.
            details[detail[0]] = f"{details.get(detail[0], '')} {detail[1]}"
        choices = _choices(line, joined[index + 1 : index + MAX_CHOICES + 2])
        if choices and "choices" not in details:
            details["choices"], taken = "\n".join(choices), index + 1 + len(choices)
    return kept


def _continues(line: ListLine, last: ListLine, is_spaced: bool) -> bool:
    is_new = line.is_item or line.after_gap or line.is_heading or line.row.aside
    if is_new or last.is_heading or len(last.text) > 10 * MAX_TEXT or _detail(line, last):
        return False
    if last.is_item and line.row.indent > last.row.indent:
        return True
    if last.row.aside:
        return False
    if not ends_sentence(last.text) and (line.text[0].islower() or last.text.endswith(",")):
        # A list can be all in small letters, but a card that begins with a capital goes on in them.
        is_long = len(last.text) >= FULL_LINE and ends_sentence(line.text)
        return last.is_item or is_long or not last.text[0].islower()
    is_cut_off = not ends_sentence(last.text) and len(last.text) >= NARROW_LINE
    is_full = len(last.text) >= FULL_LINE and (last.is_item or not last.text.endswith("?"))
    is_own_line = last.text.endswith(":") or reads_like_label(line.text)
    return is_spaced and (is_cut_off or is_full) and not is_own_line


def _choices(line: ListLine, below: list[ListLine]) -> list[str]:
    """Short items that are indented or lettered under a question."""
    items = takewhile(lambda i: i.is_under(line) and not (i.row.aside or _labeled(i)), below)
    under = [item.text for item in items]
    is_short = 2 <= len(under) <= MAX_CHOICES and all(map(reads_like_label, under))
    return under if is_short and ends_sentence(line.text) else []


def _detail(line: ListLine, card: ListLine) -> tuple[str, str] | None:
    """The field that a line fills in for the card above it, and its value."""
    is_next_number = line.kind_of_marker == "number" and not line.is_under(card)
    is_card = not card.row.aside and (card.is_item or reads_like_card(card.text))
    if is_next_number or line.is_heading or not is_card:
        return None
    if labeled := _labeled(line):
        return None if _labeled(card) else labeled
    is_right_under = card.is_item and not (line.is_item or line.after_gap)
    are_sentences = is_right_under and ends_sentence(card.text) and ends_sentence(line.text)
    if are_sentences and is_spanish(line.text) and not is_spanish(card.text):
        return "text_es", line.text
    return None


def _labeled(line: ListLine) -> tuple[str, str] | None:
    """As in “Follow-up: Who else was there?”"""
    label, _, value = line.text.partition(":")
    name, exact = (value.strip() and field_named(label)) or ("", False)
    return (name, value.strip()) if exact and name in _DETAILS else None


def with_follow_up_apart(entry: Entry) -> Entry:
    """“Who helps? (Follow-up: How?)” is a card, and a note that children must not see."""
    text = entry.values["text"]
    for found in _INLINE_LABEL.finditer(text, 1, MAX_TEXT + 50):
        if (field_named(found[2] or found[3]) or [""])[0] == "follow_up":
            note, after = text[found.end() :], ""
            if (closing := {"(": ")", "[": "]"}.get(found[1])) and closing in note:
                note, _, after = note.rpartition(closing)
            card = text[: found.start()].rstrip()
            card += after if has_words(after) or not ends_sentence(card) else ""
            note = f"{note} {entry.values.get('follow_up', '')}".strip()
            return entry._replace(values=entry.values | {"text": card, "follow_up": note})
    return entry
