"""From the rows of a laid-out table to entries."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from questions.files.columns import Layout, lone_label
from questions.files.entries import TOPIC, Entry, Options, Verdict
from questions.files.headers import CARD_ID, field_named
from questions.files.source import FileRow
from questions.files.wording import (
    ends_sentence,
    has_words,
    mostly,
    reads_like_label,
    split_markers,
)

HEADER = Verdict("names the columns", is_guess=False)
TOTAL = Verdict("is a total, not a card", is_guess=False)
NO_QUESTION = Verdict("has no question beside it")
_CREDIT = re.compile(r"\n©.*\Z")  # Bought cards have one at the foot of each.


def table_entries(layout: Layout, topic: str, options: Options) -> Iterator[Entry]:
    """One entry for each cell of text: a row can hold several, as in a sheet of cut-outs."""
    for row in layout.above:
        above = Verdict("is above the table, so it is not a card", "?" in "".join(row.cells))
        yield _whole_row(layout, row, topic, None if options.every_line else above)
    if layout.header and layout.key(layout.header) not in options.keep:
        yield _whole_row(layout, layout.header, topic, HEADER)
    elif layout.header:
        as_row = replace(layout, body=[layout.header], header=None, above=[])
        yield from (e._replace(verdict=HEADER) for e in table_entries(as_row, topic, options))
    text_columns = layout.holding("text")
    texts = _texts(layout)
    labels = _repeated_first_lines(list(texts.values()))
    has_headings = not layout.holding("topic") and _has_room_for_headings(layout)
    is_our_export = layout.is_our_export
    header_words = layout.header and list(map(str.casefold, layout.header.filled))
    for row in layout.body:
        values = _details(layout, row)
        own = [(c, text) for c in text_columns if (text := texts[row.number, c.index])]
        if not own and all(cell.rstrip(".)").isdigit() or cell == "FALSE" for cell in row.filled):
            continue  # An unused row, with only its number or an empty checkbox.
        verdict = None if own else NO_QUESTION
        if list(map(str.casefold, row.filled)) == header_words:
            verdict = HEADER
        elif row is layout.body[-1] and not is_our_export and _is_total(row):
            verdict = TOTAL
        elif (has_headings or (not own and "topic" in values)) and lone_label(row):
            verdict = TOPIC
        if verdict:
            yield _whole_row(layout, row, topic, None if options.every_line else verdict)
            if verdict == TOPIC and not (options.every_line or layout.key(row) in options.keep):
                topic = lone_label(row)
            continue
        if options.fill_topics:
            topic = values.get("topic", topic)
        for column, text in own:
            entry = {"topic": "" if is_our_export else topic, **values, "text": text}
            if layout.block.may_be_cut_outs:
                entry["text"] = _CREDIT.sub("", text)
            if len(text_columns) > 1 and "topic" not in values:
                label, _, rest = entry["text"].partition("\n")
                if rest and label in labels:
                    entry.update(topic=label, text=rest)
                elif column.header and field_named(column.header) is None:
                    entry["topic"] = column.header
            # The first keeps the row's key, whichever column the questions turn out to be in.
            key = layout.key(row) + ("" if column is text_columns[0] else f"-{column.index}")
            yield Entry(key, layout.block.where(row), entry)


def has_topics_to_fill(layout: Layout) -> bool:
    """Whether each topic is named only once, on the first of its rows."""
    if layout.is_our_export or not (columns := layout.holding("topic")):
        return False
    topics = [row.cell(columns[0].index) for row in layout.body]
    named = [topic for topic in topics if topic]
    has_own_row = any(row.filled == [row.cell(columns[0].index)] for row in layout.body)
    return bool(topics[0]) and not has_own_row and len(set(named)) == len(named) < len(topics)


def _whole_row(layout: Layout, row: FileRow, topic: str, verdict: Verdict | None) -> Entry:
    values = {"text": ", ".join(dict.fromkeys(row.filled)), "topic": topic}
    return Entry(layout.key(row), layout.block.where(row), values, verdict)


def _texts(layout: Layout) -> dict[tuple[int, int], str]:
    places = [(row, column.index) for row in layout.body for column in layout.holding("text")]
    texts = [row.cell(index) for row, index in places]
    if not layout.is_our_export:  # There, a card that begins “1.” means to.
        texts = [rest or marker for marker, rest in split_markers(texts)]
    return {(row.number, index): text for (row, index), text in zip(places, texts, strict=True)}


def _details(layout: Layout, row: FileRow) -> dict[str, str]:
    values: dict[str, str] = {}
    # By name, so that “Answer 1” comes before “Answer 2” wherever they stand.
    for column in sorted(layout.columns, key=lambda column: column.header.casefold()):
        name = CARD_ID if column.header == CARD_ID else column.field
        if name not in ("", "text") and (cell := row.cell(column.index)):
            values[name] = f"{values[name]}\n{cell}" if name in values else cell
    return values


def _is_total(row: FileRow) -> bool:
    first, *rest = row.filled
    return first.casefold().rstrip(":") in ("total", "totals") and not any(map(has_words, rest))


def _has_room_for_headings(layout: Layout) -> bool:
    """A lone label stands out only where the other rows are fuller, and are sentences."""
    others = [row for row in layout.body if not lone_label(row)]
    texts = [row.cell(column.index) for row in others for column in layout.holding("text")]
    return (
        not layout.is_our_export
        and mostly(others, lambda row: len(row.filled) > 1)
        and mostly(list(filter(None, texts)), ends_sentence)
    )


def _repeated_first_lines(texts: list[str]) -> set[str]:
    """Cut-out cards often have their topic printed at the top of each."""
    firsts = Counter(text.partition("\n")[0] for text in texts if "\n" in text)
    labels = {line for line in firsts if reads_like_label(line) and len(line.split()) <= 3}
    return labels if any(firsts[line] > 1 for line in labels) else set()
