"""From the rows of a laid-out table to entries."""

import re
from collections import Counter
from collections.abc import Iterator

from questions.files.columns import Layout
from questions.files.headers import field_named
from questions.files.source import Entry, Report, Row
from questions.files.wording import (
    ends_sentence,
    has_words,
    mostly,
    quoted,
    reads_like_label,
    split_markers,
)

_CREDIT = re.compile(r"\n©.*\Z")  # Bought cards have one at the foot of each.


def table_entries(
    layout: Layout, report: Report, *, titles: bool, fill_topics: bool
) -> Iterator[Entry]:
    """One entry for each cell of text: a row can hold several, as in a sheet of cut-outs."""
    block, text_columns = layout.block, layout.holding("text")
    texts = _texts(layout)
    labels = _repeated_first_lines(list(texts.values()))
    has_headings = titles and not layout.holding("topic") and _has_room_for_headings(layout)
    topic = block.topic
    for row in layout.body:
        where = block.where(row)
        if layout.header and _same_words(row, layout.header):
            report.note(where, "The column names are repeated here.")
            continue
        if row is layout.body[-1] and _is_total(row):
            report.note(where, "This is a total, not a card.")
            continue
        values = _details(layout, row)
        own = [
            (column, text) for column in text_columns if (text := texts[row.number, column.index])
        ]
        if (has_headings or (not own and "topic" in values)) and row.label:
            topic = row.label
            report.problem(where, f"{quoted(topic)} was taken for the topic of the cards below it.")
            continue
        if fill_topics:
            topic = values.get("topic", topic)
        if not own and not all(cell.rstrip(".)").isdigit() for cell in row.filled):
            report.problem(where, f"There is no question with {quoted(', '.join(row.filled))}.")
        for column, text in own:
            if block.may_be_cut_outs and (credit := _CREDIT.search(text)):
                report.note(where, f"{quoted(credit[0])} is not part of the card.")
                text = text[: credit.start()]
            entry = {"topic": topic, **values, "text": text}
            if len(text_columns) > 1 and "topic" not in values:
                label, _, rest = text.partition("\n")
                if rest and label in labels:
                    entry.update(topic=label, text=rest)
                elif column.header and field_named(column.header) is None:
                    entry["topic"] = column.header
            yield Entry(where, entry)


def has_topics_to_fill(layout: Layout) -> bool:
    """Whether each topic is named only once, on the first of its rows."""
    if layout.is_our_export or not (columns := layout.holding("topic")):
        return False
    topics = [row.cell(columns[0].index) for row in layout.body]
    named = [topic for topic in topics if topic]
    has_own_row = any(row.filled == [row.cell(columns[0].index)] for row in layout.body)
    return bool(topics[0]) and not has_own_row and len(set(named)) == len(named) < len(topics)


def _texts(layout: Layout) -> dict[tuple[int, int], str]:
    places = [(row, column.index) for row in layout.body for column in layout.holding("text")]
    texts = [row.cell(index) for row, index in places]
    if not layout.is_our_export:  # There, a card that begins “1.” means to.
        texts = [rest or marker for marker, rest in split_markers(texts)]
    return {(row.number, index): text for (row, index), text in zip(places, texts, strict=True)}


def _details(layout: Layout, row: Row) -> dict[str, str]:
    values: dict[str, str] = {}
    # By name, so that “Answer 1” comes before “Answer 2” wherever they stand.
    for column in sorted(layout.columns, key=lambda column: column.header.casefold()):
        if column.field not in ("", "text") and (cell := row.cell(column.index)):
            earlier = values.get(column.field)
            values[column.field] = f"{earlier}\n{cell}" if earlier else cell
    return values


def _is_total(row: Row) -> bool:
    first, *rest = row.filled
    return first.casefold().rstrip(":") in ("total", "totals") and not any(map(has_words, rest))


def _same_words(row: Row, header: Row) -> bool:
    return list(map(str.casefold, row.filled)) == list(map(str.casefold, header.filled))


def _has_room_for_headings(layout: Layout) -> bool:
    """A lone label stands out only where the other rows are fuller, and are sentences."""
    others = [row for row in layout.body if not row.label]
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
