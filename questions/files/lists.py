"""From a list to entries: which lines are cards, and which are titles, topics or neither."""

import re
from collections.abc import Iterator

from questions.cards import MAX_TEXT, fingerprint
from questions.files.columns import Layout
from questions.files.entries import Entry, Options, Outline, Verdict
from questions.files.headers import field_named
from questions.files.lines import Line, gather_choices, gather_details, join_wrapped, lines_of
from questions.files.source import Report
from questions.files.wording import asks, ends_sentence, mostly, quoted, reads_like_label

HEADING = Verdict("is a heading, not a card", is_guess=False)
TOPIC = Verdict("was taken for the topic of the cards below it")
TITLE = Verdict("was taken for a title, not a card")
PROSE = Verdict("is not one of the list, so it is left out")
CONTENTS = Verdict("is in the table of contents, not a card", is_guess=False)
FURNITURE = Verdict("is not a card", is_guess=False)

# Levels in the outline, after those of real headings.
UNMARKED, PARENT = 10, 20

_NAMED_TOPIC = re.compile(r"(?:topic|category|theme|tema):\s*(.+)", re.I)
_FURNITURE = re.compile(
    r"page \d+( of \d+)?|((name|date|grade|answer):?[ _/]*_[ _/]*)+|©.*"
    r"|(table of )?contents:?|\[+_?toc_?\]+|\{[:%].*\}",
    re.I,
)
_NUMBERED_SECTION = re.compile(r"(week|session|lesson|unit|part|semana|sesión) \d+\b", re.I)
_RUN_TOGETHER = re.compile(r"[?.!] \d+[.)] [A-Z].*\?")
_TITLE_WORDS = re.compile(r"\b(questions|cards|prompts|deck|list|starters|preguntas)\b", re.I)


def list_entries(
    layout: Layout, outline: Outline, options: Options, report: Report, *, table_rows: int
) -> Iterator[Entry]:
    """`table_rows` counts those in the tables of the same document, which this may only lead to."""
    block = layout.block
    lines = lines_of(layout.body, layout.holding("text")[0].index)
    if not options.every_line:
        is_cells = block.unit == "row" or block.separator
        lines = gather_details(gather_choices(lines if is_cells else join_wrapped(lines)))
    page = _Page([] if options.every_line else lines, table_rows)
    for index, line in enumerate(lines):
        key, where = layout.key(line.row), block.where(line.row)
        verdict = page.verdicts.get(index)
        outline.close(PARENT if line.is_heading else PARENT + line.row.indent)
        yield Entry(
            key, where, {"text": line.text, "topic": outline.topic, **line.details}, verdict
        )
        if verdict in (HEADING, TOPIC) and key not in options.keep:
            outline.open(_level(line, lines[index + 1 : index + 2]), _topic(line.text))
        elif not verdict and page.is_unlike_the_others(index):
            report.problem(where, f"{quoted(line.text)} is unlike the others. Is it really a card?")
        elif line.marker and _RUN_TOGETHER.search(line.text[:MAX_TEXT]):
            report.problem(where, "This may be several cards. Put each on a line of its own.")


def _level(line: Line, below: list[Line]) -> int:
    if line.is_heading:
        return line.row.indent
    is_parent = line.is_item and below and below[0].row.indent > line.row.indent
    return PARENT + line.row.indent if is_parent else UNMARKED


def _topic(heading: str) -> str:
    named = _NAMED_TOPIC.fullmatch(heading)
    return "" if _says_only_questions(heading) else (named[1] if named else heading).strip("*: ")


def _says_only_questions(text: str) -> bool:
    return field_named(text) == ("text", True) and len(text.split()) == 1


class _Page:
    """What the list is like as a whole, and so what each of its lines is."""

    def __init__(self, lines: list[Line], table_rows: int) -> None:
        self.lines, self.has_tables = lines, table_rows > 0
        text = [line for line in lines if not line.row.aside]
        body = [line for line in text[1:] if not line.is_heading]
        self.headings = {fingerprint(line.text) for line in text if line.is_heading}
        self.first = text[0] if text else None
        self.is_all_headings = mostly(text, lambda line: line.is_heading) and not table_rows
        self.is_formatted = any(line.row.style in ("heading", "bold") for line in lines)
        self.are_sentences = mostly(
            [line for line in body if not line.after_gap] or body,
            lambda line: ends_sentence(line.text),
        )
        self.verdicts: dict[int, Verdict] = {}
        for index in reversed(range(len(lines))):  # A line is judged by what stands below it.
            if verdict := self._marked(index) or self._guessed(index):
                self.verdicts[index] = verdict
        rest = [line for index, line in enumerate(lines) if index not in self.verdicts]
        items = sum(line.is_item for line in rest) + table_rows
        self.is_marked_list = items > 1 and 2 * items >= len(rest) + table_rows
        for index, line in enumerate(lines):
            if index not in self.verdicts and self._is_prose(line):
                self.verdicts[index] = PROSE

    def is_unlike_the_others(self, index: int) -> bool:
        if not self.lines or (line := self.lines[index]).is_item:
            return False
        could_be_title = line is self.first and self.are_sentences and reads_like_label(line.text)
        return self.is_marked_list or could_be_title

    def _below(self, index: int) -> Line | None:
        return self.lines[index + 1] if index + 1 < len(self.lines) else None

    def _marked(self, index: int) -> Verdict | None:
        """What the file itself says that the line is."""
        line, below = self.lines[index], self._below(index)
        if line.row.aside:
            return Verdict(f"is {line.row.aside}, not a card", is_guess=False)
        if len(line.text) < 200 and _FURNITURE.fullmatch(line.text):
            return FURNITURE
        if line.is_heading:
            is_over_nothing = not below or (
                below.is_heading and below.row.indent <= line.row.indent
            )
            runs_on = below and below.is_item and below.text[0].islower()  # “Would you rather…”
            is_card = (asks(line.text) or line.text.endswith(".")) and not runs_on
            return None if is_card or (is_over_nothing and self.is_all_headings) else HEADING
        if reads_like_label(line.text) and fingerprint(line.text) in self.headings:
            return CONTENTS
        if line.is_item:
            return None
        is_bold = line.row.style == "bold" and (
            below.row.style != "bold" if below else self.has_tables
        )
        is_label = reads_like_label(line.text) and not asks(line.text)
        is_named = _NAMED_TOPIC.fullmatch(line.text) or _says_only_questions(line.text)
        return HEADING if (is_bold and is_label) or is_named else None

    def _guessed(self, index: int) -> Verdict | None:
        """Nothing marks the line as a heading, but it stands where one would."""
        line, below = self.lines[index], self._below(index)
        if line.is_heading or ends_sentence(line.text) or asks(line.text):
            return None
        is_label = reads_like_label(line.text)
        if not below:
            return TOPIC if is_label and self.has_tables and not line.is_item else None
        if line.is_item:
            starts_list = below.is_item and below.kind_of_marker != line.kind_of_marker
            if below.is_under(line) or (starts_list and is_label and asks(below.text)):
                return TOPIC if is_label else PROSE
            return None
        if line is self.first:
            has_sections = TOPIC in self.verdicts.values()
            if is_label and self.verdicts.get(index + 1) in (HEADING, TOPIC, TITLE):
                return TITLE
            is_short = len(line.text.split()) <= 3
            if is_label and (self._is_set_apart(line, below) or (has_sections and is_short)):
                return TOPIC if has_sections else TITLE
            stands_alone = is_label or below.is_item or below.after_gap
            return TITLE if stands_alone and _TITLE_WORDS.search(line.text) else None
        return TOPIC if is_label and self._is_set_apart(line, below) else None

    def _is_set_apart(self, line: Line, below: Line) -> bool:
        if below.is_item or (
            _NUMBERED_SECTION.match(line.text) and not _NUMBERED_SECTION.match(below.text)
        ):
            return True
        has_capitals = line.text.istitle() or (line.text.isupper() and not below.text.isupper())
        has_colon = line.text.endswith(":") and not below.text.endswith(":")
        has_gap = below.after_gap if line is self.first else line.after_gap and not below.after_gap
        is_short = len(line.text.split()) <= 3
        return self.are_sentences and (has_capitals or (is_short and (has_colon or has_gap)))

    def _is_prose(self, line: Line) -> bool:
        """An introduction or a closing word, in a document whose cards have bullets or a table."""
        if line.is_item or line.is_heading or line.row.style == "bold" or asks(line.text):
            return False
        return self.is_marked_list and (self.is_formatted or line.text.endswith(":"))
