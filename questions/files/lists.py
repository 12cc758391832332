"""From a list to entries: which lines are cards, and which are titles, topics or neither."""

import re
from collections.abc import Iterator

from questions.cards import MAX_TEXT, fingerprint
from questions.files.columns import Layout
from questions.files.entries import TOPIC, Entry, Options, Outline, Verdict
from questions.files.headers import field_named
from questions.files.lines import ListLine, gathered, lines_of
from questions.files.source import Report
from questions.files.wording import asks, ends_sentence, mostly, quoted, reads_like_label

HEADING = Verdict("is a heading, not a card", is_guess=False)
TITLE = Verdict("was taken for a title, not a card")
PROSE = Verdict("is not one of the list, so it is left out")
# Levels in the outline, after those of real headings.
UNMARKED, PARENT = 10, 20

_NAMED_TOPIC = re.compile(r"^(?:topic|category|theme|tema):\s*(?=.)", re.I)
_FURNITURE = re.compile(
    r"page \d+( of \d+)?|((name|date|grade|answer):?[ _/]*_[ _/]*)+|©.*|(table of )?contents:?"
    r"|\[+_?toc_?\]+|\{[:%].*\}",
    re.I,
)
_NUMBERED_SECTION = re.compile(r"(week|session|lesson|unit|part|semana|sesión) \d+\b", re.I)
_RUN_TOGETHER = re.compile(r"[?.!] \d+[.)] [A-Z].*\?")
_SMALL_TALK = re.compile(
    r"let me know|(would you like|do you want|want) me to|here(['’]s| is| are) .*:$|note:", re.I
)
_TITLE_WORDS = re.compile(r"\b(questions|cards|prompts|deck|list|starters|preguntas)\b", re.I)


def list_entries(
    layout: Layout, outline: Outline, options: Options, report: Report, *, table_rows: int
) -> Iterator[Entry]:
    """`table_rows` counts those in the tables of the same document, which this may only lead to."""
    block = layout.block
    lines = lines_of(layout.body, layout.columns[0].index)
    if not options.every_line:
        lines = gathered(lines, can_wrap=block.unit == "line" and not block.separator)
    page = _Page([] if options.every_line else lines, table_rows)
    for line in lines:
        key, where, verdict = layout.key(line.row), block.where(line.row), page.verdicts.get(line)
        outline.close(PARENT + (0 if line.is_heading else line.row.indent))
        yield Entry(
            key, where, {"text": line.text, "topic": outline.topic, **line.details}, verdict
        )
        if verdict in (HEADING, TOPIC) and key not in options.keep:
            topic = "" if _says_only_questions(line) else _NAMED_TOPIC.sub("", line.text)
            outline.open(_level(line, page.below[line]), topic.strip("*: "))
        elif not verdict and page.is_unlike_the_others(line):
            report.problem(where, f"{quoted(line.text)} is unlike the others. Is it really a card?")
        elif line.marker and _RUN_TOGETHER.search(line.text[:MAX_TEXT]):
            report.problem(where, "This may be several cards. Put each on a line of its own.")


def _level(line: ListLine, below: ListLine | None) -> int:
    if line.is_item and below and below.row.indent > line.row.indent:
        return PARENT + line.row.indent
    return line.row.indent if line.is_heading else UNMARKED


def _says_only_questions(line: ListLine) -> bool:
    return " " not in line.text and field_named(line.text) == ("text", True)


class _Page:
    """What the list is like as a whole, and so what each of its lines is."""

    def __init__(self, lines: list[ListLine], table_rows: int) -> None:
        text = [line for line in lines if not line.row.aside]
        body = [line for line in text[1:] if not line.is_heading]
        self.below = dict(zip(lines, [*lines[1:], None], strict=False))
        self.first, self.has_tables = next(iter(text), None), table_rows > 0
        self.headings = {fingerprint(line.text) for line in text if line.is_heading}
        self.is_all_headings = mostly(text, lambda line: line.is_heading) and not table_rows
        unspaced = [line.text for line in body if not line.after_gap]
        self.are_sentences = mostly(unspaced or [line.text for line in body], ends_sentence)
        self.verdicts: dict[ListLine, Verdict] = {}
        for line, below in reversed(self.below.items()):  # Each is judged by what is below it.
            if verdict := self._marked(line, below) or self._guessed(line, below):
                self.verdicts[line] = verdict
        rest = [line for line in lines if line not in self.verdicts]
        plain = [line for line in rest if not (line.is_item or line.row.style)]
        items = sum(line.is_item for line in rest) + table_rows
        self.is_marked_list = items > 1 and items >= len(plain)
        is_formatted = any(line.row.style in ("heading", "bold") for line in lines)
        for line in plain if self.is_marked_list else ():
            is_aside = (is_formatted or line.text.endswith(":")) and not asks(line.text)
            if is_aside or _SMALL_TALK.match(line.text):
                self.verdicts[line] = PROSE

    def is_unlike_the_others(self, line: ListLine) -> bool:
        could_be_title = line is self.first and self.are_sentences and reads_like_label(line.text)
        if line.is_item and (below := self.below.get(line)):
            return below.is_under(line) and not asks(line.text)
        return line in self.below and not line.is_item and (self.is_marked_list or could_be_title)

    def _marked(self, line: ListLine, below: ListLine | None) -> Verdict | None:
        """What the file itself says that the line is."""
        if line.row.aside or _FURNITURE.fullmatch(line.text[:200]):
            return Verdict(f"is {line.row.aside or 'part of the page'}, not a card", is_guess=False)
        if line.is_heading:
            is_empty = not below or (below.is_heading and below.row.indent <= line.row.indent)
            runs_on = below and below.is_item and below.text[0].islower()  # “Would you rather…”
            is_card = (asks(line.text) or line.text.endswith(".")) and not runs_on
            return None if is_card or (is_empty and self.is_all_headings) else HEADING
        is_label = reads_like_label(line.text) and not asks(line.text)
        if is_label and fingerprint(line.text) in self.headings:
            return Verdict("is in the table of contents, not a card", is_guess=False)
        is_bold = line.row.style == "bold" and below and below.row.style != "bold"
        is_named = _NAMED_TOPIC.match(line.text) or _says_only_questions(line)
        return HEADING if ((is_bold and is_label) or is_named) and not line.is_item else None

    def _guessed(self, line: ListLine, below: ListLine | None) -> Verdict | None:
        """Nothing marks the line as a heading, but it stands where one would."""
        is_label = reads_like_label(line.text)
        if line.is_heading or ends_sentence(line.text) or asks(line.text):
            return None
        if not below:
            leads_to_table = self.has_tables and not (line.is_item or _SMALL_TALK.match(line.text))
            return TOPIC if is_label and leads_to_table else None
        if line.is_item:
            starts_list = below.is_item and below.kind_of_marker != line.kind_of_marker
            is_parent = below.is_under(line) or (starts_list and is_label and asks(below.text))
            return (TOPIC if is_label else PROSE) if is_parent else None
        is_heading = is_label and self._is_set_apart(line, below)
        if line is not self.first:
            return TOPIC if is_heading else None
        if is_label and self.verdicts.get(below) in (HEADING, TOPIC):
            return TITLE
        # If later sections have headings, the first has one too.
        if TOPIC in self.verdicts.values() and (is_heading or len(line.text.split()) <= 3):
            return TOPIC
        stands_alone = is_label or below.is_item or below.after_gap
        return TITLE if is_heading or (stands_alone and _TITLE_WORDS.search(line.text)) else None

    def _is_set_apart(self, line: ListLine, below: ListLine) -> bool:
        """By a list below it, or by something that the line below it lacks."""
        if below.is_item or _NUMBERED_SECTION.match(line.text):
            return not _NUMBERED_SECTION.match(below.text)
        has_capitals = line.text.istitle() or (line.text.isupper() and not below.text.isupper())
        has_colon = line.text.endswith(":") and not below.text.endswith(":")
        has_gap = below.after_gap if line is self.first else line.after_gap and not below.after_gap
        is_short = len(line.text.split()) <= 3
        return self.are_sentences and (has_capitals or (is_short and (has_colon or has_gap)))
