"""Find the cards in an opened file. The import page and `circledeck deck read` both end here."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from questions.cards import MAX_CARDS, Card, fingerprint
from questions.files.columns import Layout, lay_out
from questions.files.lists import list_entries
from questions.files.source import (
    MAX_COLUMNS,
    TOO_MANY,
    Block,
    Entry,
    Report,
    Source,
    UnreadableFile,
)
from questions.files.tables import has_topics_to_fill, table_entries
from questions.files.values import card_from
from questions.files.wording import quoted

NO_CARDS = "No questions were found. Put each one on a line or a row of its own."
_ABOUT = re.compile(r"“(read ?me|instructions?|about|notes?|info|help|cover|how to\b.*)”", re.I)


@dataclass(frozen=True)
class Options:
    """How the facilitator has overruled the guesses."""

    columns: Mapping[int, Mapping[int, str]] = field(default_factory=dict)  # By block and column.
    every_line: bool = False
    fill_topics: bool = False
    keep_duplicates: bool = False


class Found(NamedTuple):
    where: str
    card: Card


@dataclass
class Reading:
    report: Report
    layouts: list[Layout] = field(default_factory=list)
    cards: list[Found] = field(default_factory=list)
    duplicates: int = 0

    @property
    def has_topics_to_fill(self) -> bool:
        return any(map(has_topics_to_fill, self.layouts))

    def refuse_if_empty(self) -> None:
        if not self.cards:
            raise UnreadableFile(" ".join([NO_CARDS, *map(str, self.report.problems[:1])]))


def read_cards(
    source: Source, options: Options | None = None, *, in_deck: Collection[str] = ()
) -> Reading:
    """`in_deck` has the wording of the cards that are already where these are going."""
    options = options or Options()
    report = Report(list(source.report.problems), list(source.report.notes))
    reading = Reading(report)
    for number, block in enumerate(source.blocks):
        assigned = options.columns.get(number, {})
        if not assigned and _is_about_the_file(block, source):
            assigned = dict.fromkeys(range(MAX_COLUMNS), "")
        reading.layouts.append(lay_out(block, assigned, report, titles=not options.every_line))
    entries: list[Entry] = []
    for layout in reading.layouts:
        for entry in _entries(layout, options, report):
            entries.append(entry)
            if len(entries) > MAX_CARDS:
                raise UnreadableFile(TOO_MANY)
    found = [Found(e.where, card) for e in entries if (card := card_from(e, report))]
    # Our own export comes back whole, even if the deck had the same card twice.
    is_our_export = all(layout.is_our_export for layout in reading.layouts)
    if not is_our_export:
        found = list(_with_one_spelling_per_topic(found, report))
    keep = options.keep_duplicates or (is_our_export and not in_deck)
    _take_cards(reading, found, {fingerprint(text) for text in in_deck}, keep_duplicates=keep)
    report.sort()
    return reading


def _is_about_the_file(block: Block, source: Source) -> bool:
    """A sheet of instructions, beside the sheets that have the cards."""
    asks = any("?" in cell for row in block.rows for cell in row.cells)
    return len(source.blocks) > 1 and bool(_ABOUT.search(block.name)) and not asks


def _with_one_spelling_per_topic(found: list[Found], report: Report) -> Iterator[Found]:
    topics = Counter(card.topic for _, card in found)
    usual = {fingerprint(topic): topic for topic, _ in reversed(topics.most_common())}
    for where, card in found:
        topic = usual[fingerprint(card.topic)]
        if topic != card.topic:
            report.note(where, f"The topic {quoted(card.topic)} is filed under {quoted(topic)}.")
        yield Found(where, replace(card, topic=topic))


def _entries(layout: Layout, options: Options, report: Report) -> Iterator[Entry]:
    titles = not options.every_line
    if has_topics_to_fill(layout) and not options.fill_topics:
        report.problem(
            layout.block.name,
            "Some rows have no topic. They might share the one above, but were left blank.",
        )
    if not layout.holding("text"):
        if layout.body:
            report.problem(layout.block.name, "No column is set to “Question”.")
    elif len(layout.columns) == 1 and not layout.is_our_export:
        yield from list_entries(layout, report, titles=titles)
    else:
        yield from table_entries(layout, report, titles=titles, fill_topics=options.fill_topics)


def _take_cards(
    reading: Reading, found: list[Found], in_deck: set[str], *, keep_duplicates: bool
) -> None:
    first_wording: dict[str, str] = {}
    first_card: dict[Card, str] = {}
    outcome = "Both are kept." if keep_duplicates else "It is left out."
    for where, card in found:
        wording = fingerprint(card.text)
        whole = replace(card, text=wording)
        twin = "a card in the deck" if wording in in_deck else first_card.get(whole)
        if twin:
            reading.duplicates += 1
            reading.report.problem(
                where, f"{quoted(card.text)} is a duplicate of {twin}. {outcome}"
            )
            if not keep_duplicates:
                continue
        elif wording in first_wording:
            reading.report.problem(
                where,
                f"{quoted(card.text)} is a duplicate of {first_wording[wording]}, "
                "but its details differ. Both are kept.",
            )
        place = where[0].lower() + where[1:]
        first_wording.setdefault(wording, place)
        first_card.setdefault(whole, place)
        reading.cards.append(Found(where, card))
