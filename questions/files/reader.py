"""Find the cards in an opened file. The import page and `circledeck deck read` both end here."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from questions.cards import MAX_CARDS, Card, fingerprint
from questions.files.columns import Layout, lay_out
from questions.files.entries import Entry, Options, Outline, Verdict
from questions.files.lines import with_follow_up_apart
from questions.files.lists import list_entries
from questions.files.source import MAX_COLUMNS, Block, ParsedFile, Report, TooLong, UnreadableFile
from questions.files.tables import has_topics_to_fill, table_entries
from questions.files.values import card_from, fault_in
from questions.files.wording import quoted

NO_CARDS = "No questions were found. Put each one on a line or a row of its own."
NO_TOPIC = "Some rows have no topic. They might share the one above, but were left blank."
_ABOUT = re.compile(r"read ?me|instructions?|about|notes?|info|help|cover|how to\b.*", re.I)
_DEFAULT_NAME = re.compile(r"(sheet|hoja|tabelle|feuil|blad|table)\s*\d*", re.I)


@dataclass
class Found:
    """A line of the file, and the card that it gives, if any."""

    entry: Entry
    verdict: Verdict | None  # Why it gives none, unless the facilitator keeps it.
    card: Card | None = None
    can_be_card: bool = True

    @property
    def where(self) -> str:
        return self.entry.where


@dataclass
class Reading:
    report: Report
    layouts: list[Layout] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    lines: list[Found] = field(default_factory=list)
    duplicates: int = 0
    has_topics_to_fill: bool = False

    @property
    def cards(self) -> list[Card]:
        return [line.card for line in self.lines if line.card]

    @property
    def is_our_export(self) -> bool:
        return all(layout.is_our_export for layout in self.layouts)

    def refuse_if_empty(self) -> None:
        if not self.cards:
            raise UnreadableFile(" ".join([NO_CARDS, *map(str, self.report.problems[:1])]))


def survey(source: ParsedFile, options: Options) -> Reading:
    """The layouts and entries, without the slower work of making cards of them."""
    reading = Reading(Report(list(source.report.problems), list(source.report.notes)))
    for number, block in enumerate(source.blocks):
        assigned = options.columns.get(number, {})
        if not (assigned or options.every_line) and _is_about_the_file(block):
            assigned = dict.fromkeys(range(MAX_COLUMNS), "")
        layout = lay_out(block, number, assigned, reading.report, titles=not options.every_line)
        reading.layouts.append(layout)
    reading.entries = list(_entries(reading, options))
    if sum(not entry.verdict or entry.key in options.keep for entry in reading.entries) > MAX_CARDS:
        raise TooLong("cards")
    return reading


def read_cards(
    source: ParsedFile, options: Options | None = None, *, in_deck: Collection[str] = ()
) -> Reading:
    """`in_deck` has the wording of the cards that are already where these are going."""
    options = options or Options()
    reading = survey(source, options)
    report = reading.report
    reading.lines = [_found(entry, options, report) for entry in reading.entries]
    # Our own export comes back whole, even if the deck had the same card twice.
    if not reading.is_our_export:
        _compare_cards(reading, options, set(map(fingerprint, in_deck)))
    for line in reading.lines:
        if line.verdict and not line.card:
            tell = report.problem if line.verdict.is_guess else report.note
            tell(line.where, f"{quoted(line.entry.values['text'])} {line.verdict.reason}.")
    report.sort()
    return reading


def _is_about_the_file(block: Block) -> bool:
    """A sheet of instructions, beside the sheets that have the cards."""
    is_named = _ABOUT.fullmatch(block.sheet)
    return bool(is_named) and not any("?" in cell for row in block.rows for cell in row.cells)


def _entries(reading: Reading, options: Options) -> Iterator[Entry]:
    outline = Outline()  # A document's headings cover its tables too.
    table_rows = sum(len(layout.body) for layout in reading.layouts if not layout.is_list)
    for layout in reading.layouts:
        block = layout.block
        if block.sheet:
            outline = Outline("" if _DEFAULT_NAME.fullmatch(block.sheet) else block.sheet)
        if has_topics_to_fill(layout):
            reading.has_topics_to_fill = True
            if not options.fill_topics:
                reading.report.problem(block.name, NO_TOPIC)
        if layout.is_list and layout.holding("text"):
            beside = 0 if block.unit == "row" else table_rows
            entries = list_entries(layout, outline, options, reading.report, table_rows=beside)
        else:
            entries = table_entries(layout, outline.topic, options)
        as_written = options.every_line or layout.is_our_export
        yield from entries if as_written else map(with_follow_up_apart, entries)


def _found(entry: Entry, options: Options, report: Report) -> Found:
    if fault := fault_in(entry.values["text"]):
        return Found(entry, entry.verdict or Verdict(fault), can_be_card=False)
    if entry.verdict and entry.key not in options.keep:
        return Found(entry, entry.verdict)
    return Found(entry, entry.verdict, card_from(entry, options.depths, report))


def _compare_cards(reading: Reading, options: Options, in_deck: set[str]) -> None:
    """A topic keeps its commonest spelling, and a card its first place."""
    spellings = Counter(card.topic for card in reading.cards).most_common()
    topics = {fingerprint(topic): topic for topic, _ in reversed(spellings)}
    first_wording: dict[str, str] = {}
    first_card: dict[Card, str] = {}
    for line in reading.lines:
        if not line.card:
            continue
        card = line.card = replace(line.card, topic=topics[fingerprint(line.card.topic)])
        wording = fingerprint(card.text)
        whole = replace(card, text=wording)
        twin = "a card in the deck" if wording in in_deck else first_card.get(whole)
        reading.duplicates += bool(twin)
        if twin and not (options.keep_duplicates or options.every_line):
            line.verdict = Verdict(f"is a duplicate of {twin}, so it is left out")
            line.card = card if line.entry.key in options.keep else None
        elif twin := twin or first_wording.get(wording):
            message = f"{quoted(card.text)} is a duplicate of {twin}. Both are kept."
            reading.report.problem(line.where, message)
        place = line.where[0].lower() + line.where[1:]
        first_wording.setdefault(wording, place)
        first_card.setdefault(whole, place)
