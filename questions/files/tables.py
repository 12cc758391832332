"""From the rows of a laid-out table to entries."""

from collections.abc import Iterator

from questions.files.columns import Layout
from questions.files.entries import Entry, Options, Verdict
from questions.files.headers import CARD_ID, field_named
from questions.files.source import MAX_LIST_LINES, FileRow, TooLong
from questions.files.wording import asks, mostly, split_markers

HEADER = Verdict("was taken for the names of the columns", is_guess=False)


def table_entries(layout: Layout, options: Options) -> Iterator[Entry]:
    """One entry for each cell of text. A row can hold several."""
    for row in layout.above:
        entry = _stray(layout, row)
        entry.verdict = Verdict("is above the table, so it is not a card", is_guess=entry.asks)
        yield entry
    rows = [layout.header, *layout.body] if layout.header else layout.body
    header = layout.header and list(map(str.casefold, layout.header.filled))
    columns, texts = layout.holding("text"), _texts(layout, rows)
    is_named = any(field_named(column.header) for column in columns)
    shape = "export" if layout.is_our_export else "column" if is_named else "cell"
    # Among full rows of questions, a cell that has its row to itself is a heading or a note.
    is_full = mostly(layout.body, lambda row: len(set(row.filled)) > 1) or not is_named
    has_strays = shape != "export" and is_full and mostly([*filter(None, texts.values())], asks)
    topic = ""
    for row in rows:
        values = _details(layout, row)
        own = [(column, text) for column in columns if (text := texts[row.number, column.index])]
        if list(map(str.casefold, row.filled)) == header:
            entry = _stray(layout, row)
            if own and not is_named:  # A guess: it may be the first card.
                entry.values = values | {"text": own[0][1]}
            entry.verdict = HEADER if is_named else HEADER._replace(is_guess=True)
            yield entry
        elif not own or (has_strays and len(set(row.filled)) == 1 and not asks(own[0][1])):
            # An unused row has only its number or an empty checkbox.
            if not all(cell.rstrip(".)").isdigit() or cell == "FALSE" for cell in row.filled):
                yield _stray(layout, row)
        else:
            if options.fill_topics and (topic := values.get("topic", topic)):
                values["topic"] = topic
            for column, text in own:
                if len(columns) > 1 and column.header and not field_named(column.header):
                    values = {"topic": column.header} | _details(layout, row)
                entry = layout.entry(row, values | {"text": text}, shape)
                # The first keeps the row's key, whichever column the questions are in.
                entry.key += "" if column is columns[0] else f"-{column.index}"
                yield entry


def has_topics_to_fill(layout: Layout) -> bool:
    """Whether each topic is named only once, on the first of its rows."""
    if layout.is_our_export or not (columns := layout.holding("topic")):
        return False
    topics = [row.cell(columns[0].index) for row in layout.body]
    named = [topic for topic in topics if topic]
    has_own_row = any(row.filled == [row.cell(columns[0].index)] for row in layout.body)
    return bool(topics[0]) and not has_own_row and len(set(named)) == len(named) < len(topics)


def _stray(layout: Layout, row: FileRow) -> Entry:
    return layout.entry(row, {"text": ", ".join(dict.fromkeys(row.filled))}, "stray")


def _texts(layout: Layout, rows: list[FileRow]) -> dict[tuple[int, int], str]:
    places = [(row, column.index) for row in rows for column in layout.holding("text")]
    if len(places) > MAX_LIST_LINES:
        raise TooLong("cards")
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
