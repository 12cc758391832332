"""From a list to entries: which lines are cards, and which are titles, topics or choices."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from questions.cards import LABELS, MAX_CHOICES, MAX_TEXT
from questions.files.columns import Layout
from questions.files.headers import field_named
from questions.files.source import Block, Entry, Report, Row
from questions.files.wording import (
    LETTER,
    ends_sentence,
    is_spanish,
    mostly,
    quoted,
    reads_like_card,
    reads_like_label,
    split_markers,
)

_MARKED_HEADING = re.compile(r"#{1,6}\s+(.+)|(?:topic|category|theme|tema):\s*(.+)", re.I)
_RULE = re.compile(r"[-–—_=*~.•✂\s]+")
_PAGE_FURNITURE = re.compile(
    r"page \d+( of \d+)?|((name|date|grade|answer):?[ _/]*_[ _/]*)+|©.*", re.I
)
_NUMBERED_SECTION = re.compile(r"(week|session|lesson|unit|part|semana|sesión) \d+\b", re.I)
_MARKDOWN_BOLD = re.compile(r"\*\*([^*\s][^*]*)\*\*")
_ROOM_TO_ANSWER = re.compile(r"(?<=\?)\s*_{3,}$")
_DETAILS = ("follow_up", "starter", "text_es")
_RUN_TOGETHER = re.compile(r"[?.!] \d+[.)] [A-Z].*\?")
_TITLE_WORDS = re.compile(r"\b(questions|cards|prompts|deck|list|starters|preguntas)\b", re.I)


@dataclass
class Line:
    row: Row
    marker: str
    text: str
    after_gap: bool
    choices: list[str] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)

    @property
    def is_item(self) -> bool:
        return bool(self.marker) or self.row.style == "item"


def list_entries(layout: Layout, report: Report, *, titles: bool) -> Iterator[Entry]:
    lines = _lines(layout)
    if titles:
        lines = _gather_details(_gather_choices(_join_wrapped(lines)), layout.block, report)
    are_sentences = mostly(
        [line for line in lines[1:] if not line.after_gap] or lines[1:],
        lambda line: ends_sentence(line.text),
    )
    guesses = _guess_headings(lines, are_sentences) if titles else {}
    is_marked_list = _is_marked_list(
        [line for index, line in enumerate(lines) if index not in guesses]
    )
    topic = layout.block.topic
    for index, line in enumerate(lines):
        where, text = layout.block.where(line.row), line.text
        marked = None if line.is_item else _MARKED_HEADING.fullmatch(text)
        if line.row.style == "title":
            report.note(where, f"{quoted(text)} is the title, not a card.")
        elif titles and len(text) < 200 and _PAGE_FURNITURE.fullmatch(text):
            report.note(where, f"{quoted(text)} is not a card.")
        elif marked or line.row.style == "heading":
            topic = (marked[1] or marked[2] if marked else text).rstrip(":")
            report.note(where, f"The heading {quoted(topic)} is a topic, not a card.")
        elif guesses.get(index) == "title":
            report.problem(where, f"{quoted(text)} was taken for a title, not a card.")
        elif index in guesses:
            topic = text.strip("*: ")
            report.problem(where, f"{quoted(text)} was taken for the topic of the cards below it.")
        else:
            could_be_title = index == 0 and are_sentences and reads_like_label(text)
            if titles and not line.is_item and (is_marked_list or could_be_title):
                report.problem(where, f"{quoted(text)} is unlike the others. Is it really a card?")
            if line.marker and _RUN_TOGETHER.search(text[:MAX_TEXT]):
                report.problem(where, "This may be several cards. Put each on a line of its own.")
            values = {"text": text, "topic": topic, "choices": "\n".join(line.choices)}
            yield Entry(where, values | line.details)


def _is_marked_list(lines: list[Line]) -> bool:
    """Headings aside, at least half of it has bullets or numbers."""
    items = sum(line.is_item for line in lines)
    plain = sum(
        not (line.is_item or line.row.style or _MARKED_HEADING.fullmatch(line.text))
        for line in lines
    )
    return items > 1 and items >= plain


def _lines(layout: Layout) -> list[Line]:
    column = layout.holding("text")[0].index
    rows = [row for row in layout.body if not _RULE.fullmatch(row.cell(column) or "-")]
    texts = (_MARKDOWN_BOLD.sub(r"\1", row.cell(column)) for row in rows)
    parts = split_markers([_ROOM_TO_ANSWER.sub("", text) for text in texts])
    lines, previous = [], -1
    for row, (marker, text) in zip(rows, parts, strict=True):
        if text:  # A number with nothing after it is an unused line of the list.
            lines.append(Line(row, marker, text, after_gap=row.number > previous + 1))
        previous = row.number
    return lines


def _join_wrapped(lines: list[Line]) -> list[Line]:
    """Text copied from a PDF or an email breaks a long item across lines."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined else None
        is_new = line.is_item or line.after_gap or line.row.style
        if last and (last.is_item or _labeled(last)) and not (is_new or _detail(line, last)):
            runs_on = line.text[0].islower() and not ends_sentence(last.text)
            if (runs_on or line.row.indent > last.row.indent) and len(last.text) < 10 * MAX_TEXT:
                last.text += f" {line.text}"
                continue
        joined.append(line)
    return joined


def _gather_choices(lines: list[Line]) -> list[Line]:
    """Short items that are indented or lettered under a question are its answer choices."""
    kept: list[Line] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        kept.append(line)
        index += 1
        under = []
        for other in lines[index : index + MAX_CHOICES + 1]:
            if not _is_under(other, line):
                break
            under.append(other.text)
        is_question = ends_sentence(line.text) and not line.row.style.startswith(("head", "title"))
        if is_question and 2 <= len(under) <= MAX_CHOICES and all(map(reads_like_label, under)):
            line.choices = under
            index += len(under)
    return kept


def _gather_details(lines: list[Line], block: Block, report: Report) -> list[Line]:
    """A follow-up is for the adult, so it must not end up in a card that children see."""
    kept: list[Line] = []
    for line in lines:
        detail = _detail(line, kept[-1]) if kept else None
        if detail and not (kept[-1].choices and line.choices):
            card, (name, value) = kept[-1], detail
            card.details[name] = f"{card.details.get(name, '')} {value}".lstrip()
            card.choices += line.choices
            report.note(block.where(line.row), f"This is “{LABELS[name]}” for the card above.")
        else:
            kept.append(line)
    return kept


def _detail(line: Line, card: Line) -> tuple[str, str] | None:
    """The field that a line fills in for the card above it, and its value."""
    is_next_number = any(map(str.isdigit, line.marker)) and not _is_under(line, card)
    if is_next_number or line.row.style == "heading" or not reads_like_card(card.text):
        return None
    if labeled := _labeled(line):
        return None if _labeled(card) else labeled
    is_right_under = card.is_item and not (line.is_item or line.after_gap)
    are_sentences = is_right_under and ends_sentence(card.text) and ends_sentence(line.text)
    if are_sentences and is_spanish(line.text) and not is_spanish(card.text):
        return "text_es", line.text
    return None


def _labeled(line: Line) -> tuple[str, str] | None:
    """As in “Follow-up: Who else was there?”"""
    label, _, value = line.text.partition(":")
    name, exact = (value.strip() and field_named(label)) or ("", False)
    return (name, value.strip()) if exact and name in _DETAILS else None


def _is_under(line: Line, parent: Line) -> bool:
    is_lettered = LETTER.fullmatch(line.marker) and not LETTER.fullmatch(parent.marker)
    return line.is_item and bool(line.row.indent > parent.row.indent or is_lettered)


def _guess_headings(lines: list[Line], are_sentences: bool) -> dict[int, str]:
    """Lines that nothing marks as headings, but that stand where a heading would."""
    guesses: dict[int, str] = {}
    for index in reversed(range(len(lines) - 1)):
        line, below = lines[index], lines[index + 1]
        over_heading = index + 1 in guesses or below.row.style == "heading"
        if line.row.style in ("", "item") and not _MARKED_HEADING.fullmatch(line.text):
            if index < 3 and over_heading and _is_top_label(lines, index):
                guesses[index] = "title"
            elif _stands_over(line, below, are_sentences) or (
                index == 0 and _opens(line, below, are_sentences)
            ):
                guesses[index] = "topic"
    topics = [index for index, kind in guesses.items() if kind == "topic"]
    if topics and 0 not in guesses and _is_top_label(lines, 0) and len(lines[0].text.split()) <= 3:
        guesses[0] = "topic"  # Later sections have headings, so the first has one too.
        return guesses
    # A single one at the very top names the list, not a part of it.
    if len(topics) == 1 and topics[0] == len(guesses) - 1 and not lines[topics[0]].is_item:
        guesses[topics[0]] = "title"
    return guesses


def _is_top_label(lines: list[Line], index: int) -> bool:
    return all(reads_like_label(line.text) and not line.is_item for line in lines[: index + 1])


def _stands_over(line: Line, below: Line, are_sentences: bool) -> bool:
    if not reads_like_label(line.text):
        return False
    if line.is_item:
        return _is_under(below, line) and reads_like_card(below.text)
    if _NUMBERED_SECTION.match(line.text) and not _NUMBERED_SECTION.match(below.text):
        return True
    if below.is_item or not are_sentences:
        return below.is_item
    if line.text.isupper() and not below.text.isupper():
        return True
    has_colon = line.text.endswith(":") and not below.text.endswith(":")
    starts_section = line.row.number > 1 and line.after_gap and not below.after_gap
    return len(line.text.split()) <= 3 and (has_colon or starts_section)


def _opens(first: Line, below: Line, are_sentences: bool) -> bool:
    """Whether a list's first line is its title or first topic."""
    if first.is_item or ends_sentence(first.text):
        return False
    if _TITLE_WORDS.search(first.text):
        return reads_like_label(first.text) or below.is_item or below.after_gap
    is_set_apart = first.text.istitle() or (below.after_gap and len(first.text.split()) <= 3)
    return are_sentences and reads_like_label(first.text) and is_set_apart
