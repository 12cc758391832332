"""Find the cards in an opened file. The import page and `circledeck deck read` both end here."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from questions.cards import MAX_CARDS, Card, fingerprint
from questions.files.columns import Layout, lay_out
from questions.files.entries import CARD, NEITHER, Entry, Options, Verdict
from questions.files.lines import list_entries, set_follow_up_apart
from questions.files.shapes import ABOUT_THE_LIST, give_topics, judge
from questions.files.source import MAX_LIST_LINES, ParsedFile, Report, TooLong, UnreadableFile
from questions.files.tables import HEADER, has_topics_to_fill, table_entries
from questions.files.values import card_from, fault_in
from questions.files.wording import quoted

NO_CARDS = "No questions were found. Put each one on a line or a row of its own."
NO_TOPIC = "Some rows have no topic. They might share the one above, but were left blank."
OTHER_SHEET = Verdict("is not on a sheet of questions, so it is unchecked")
_DEFAULT_NAME = re.compile(r"(sheet|hoja|tabelle|feuil|blad|table)\s*\d*", re.I)


@dataclass
class Reading:
    report: Report
    layouts: list[Layout] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    duplicates: int = 0
    has_topics_to_fill: bool = False

    @property
    def cards(self) -> list[Card]:
        return [entry.card for entry in self.entries if entry.card and entry.role == CARD]

    @property
    def is_our_export(self) -> bool:
        return any(layout.is_our_export for layout in self.layouts)

    def refuse_if_empty(self) -> None:
        if not self.cards:
            raise UnreadableFile(" ".join([NO_CARDS, *map(str, self.report.problems[:1])]))


def survey(source: ParsedFile, options: Options) -> Reading:
    """The layouts and entries, without the slower work of making cards of them."""
    reading = Reading(Report(list(source.report.problems), list(source.report.notes)))
    sheets: dict[str, list[Entry]] = {}  # A document is judged whole, and a workbook by sheet.
    for number, block in enumerate(source.blocks):
        reading.layouts.append(layout := lay_out(block, number, options, reading.report))
        reading.entries += (entries := _entries(layout, options, reading))
        sheets.setdefault(block.sheet, []).extend(entries)
        if len(reading.entries) > MAX_LIST_LINES:
            raise TooLong("cards")
    of_questions = [name for name in sheets if _has_questions(name, sheets[name], reading)]
    for name, entries in sheets.items():
        if not reading.is_our_export:
            judge(entries)
        for entry in entries:
            is_elsewhere = of_questions and name not in of_questions
            if not entry.verdict and (is_elsewhere or entry.shape == "stray"):
                entry.verdict = OTHER_SHEET if is_elsewhere else Verdict("has no question")
            is_card = not entry.verdict or (options.every_line and entry.verdict != HEADER)
            guess = entry.verdict.role if entry.verdict and not is_card else CARD
            entry.role = options.roles.get(entry.key, guess)
        give_topics(entries, "" if _DEFAULT_NAME.fullmatch(name) else name)
    if sum(entry.role == CARD for entry in reading.entries) > MAX_CARDS:
        raise TooLong("cards")
    return reading


def read_cards(
    source: ParsedFile, options: Options | None = None, *, in_deck: Collection[str] = ()
) -> Reading:
    """`in_deck` has the wording of the cards that are already where these are going."""
    options = options or Options()
    reading = survey(source, options)
    report = reading.report
    for entry in reading.entries:
        if not (fault := fault_in(entry.text)):
            to_tell = report if entry.role == CARD else Report()
            entry.card = card_from(entry, options.depths, to_tell)
        elif entry.role == CARD:
            entry.verdict, entry.role = Verdict(fault), NEITHER
    # Our own export comes back whole, even if the deck had the same card twice.
    if not reading.is_our_export:
        _compare_cards(reading, options, set(map(fingerprint, in_deck)))
    for entry in (entry for entry in reading.entries if entry.key not in options.roles):
        if entry.verdict and entry.role != CARD:
            tell = report.problem if entry.verdict.is_guess else report.note
            tell(entry.where, f"{quoted(entry.text)} {entry.verdict.reason}.")
        elif entry.doubt and not options.every_line:
            report.problem(entry.where, f"{quoted(entry.text)} {entry.doubt}.")
    report.sort()
    return reading


def _entries(layout: Layout, options: Options, reading: Reading) -> list[Entry]:
    if has_topics_to_fill(layout):
        reading.has_topics_to_fill = True
        if not options.fill_topics:
            reading.report.problem(layout.block.name, NO_TOPIC)
    is_list = not layout.header and len(layout.columns) == 1 and layout.holding("text")
    entries = list((list_entries if is_list else table_entries)(layout, options))
    for entry in () if options.every_line or layout.is_our_export else entries:
        set_follow_up_apart(entry.values)
    return entries


def _has_questions(name: str, sheet: list[Entry], reading: Reading) -> bool:
    if reading.is_our_export:
        return any(entry.shape == "export" for entry in sheet)
    asking = sum(entry.asks or entry.shape == "column" for entry in sheet)
    return asking > len(sheet) / 4 and not ABOUT_THE_LIST.match(name)


def _compare_cards(reading: Reading, options: Options, in_deck: set[str]) -> None:
    """A topic keeps its commonest spelling, and a card its first place."""
    spellings = Counter(card.topic for card in reading.cards).most_common()
    topics = {fingerprint(topic): topic for topic, _ in reversed(spellings)}
    first_wording: dict[str, str] = {}
    first_card: dict[Card, str] = {}
    for entry in reading.entries:
        if not entry.card or entry.role != CARD:
            continue
        card = entry.card = replace(entry.card, topic=topics[fingerprint(entry.card.topic)])
        wording = fingerprint(card.text)
        whole = replace(card, text=wording)
        twin = "a card in the deck" if wording in in_deck else first_card.get(whole)
        reading.duplicates += bool(twin)
        if twin and not (options.keep_duplicates or options.every_line):
            entry.verdict = Verdict(f"is a duplicate of {twin}, so it is left out")
            entry.role = options.roles.get(entry.key, NEITHER)
        elif twin := twin or first_wording.get(wording):
            entry.doubt = f"is a duplicate of {twin}. Both are kept"
        place = entry.where[0].lower() + entry.where[1:]
        first_wording.setdefault(wording, place)
        first_card.setdefault(whole, place)
