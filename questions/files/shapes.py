"""Which lines start checked: those with the shape that the file's questions mostly have.

Every other line gets a verdict, which the preview shows and the facilitator can overrule.
"""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from questions.files.entries import TOPIC, Entry, Verdict
from questions.files.headers import field_named
from questions.files.source import ITEMS
from questions.files.wording import ends_sentence, is_for_the_adult, mostly, reads_like_label

LISTED = (*ITEMS, "cell", "column")  # The shapes that mark each card off from the next.
HEADING = Verdict("is a heading", is_guess=False, role=TOPIC)
LABEL = Verdict("was taken for the topic of the cards below it", role=TOPIC)
UNLIKE = Verdict("is not like the questions, so it is unchecked")
UNDER = Verdict("stands under a card, so it is unchecked")
FURNITURE = Verdict("is part of the page, not a card", is_guess=False)

_FURNITURE = re.compile(
    r"page \d+( of \d+)?|((name|date|grade|answer):?[ _/]*_[ _/]*)+|©.*|(table of )?contents:?"
    r"|totals?:?|advertisement|\[+_?toc_?\]+|\{[:%].*\}",
    re.I,
)
ABOUT_THE_LIST = re.compile(
    r"\W*(\w+ )?(tips|steps|materials|instructions|directions|notes|objectives?|references|read ?me"
    r"|how to (use|play)|before you)\b",
    re.I,
)
_NAMED_TOPIC = re.compile(r"^(?:topic|category|theme|tema):\s*(?=.)", re.I)
_NO_TOPIC = re.compile(r"^[a-z]|^(By|Here)\b|[·|»›→>@,]|//")  # A byline, a greeting or a link.
_RUN_TOGETHER = re.compile(r"\? \d+[.)] [A-Z].*\?")
_QUESTION_END = re.compile(r"(\?|…|\.\.\.|___\.?)$")
_WEEK = re.compile(r"(week|session|lesson|unit|part|semana|sesión) \d+\b", re.I)


def judge(entries: list[Entry]) -> None:
    """Give a verdict to each entry of a document or a sheet that is not one of its questions."""
    is_advice = False  # From a heading like “Tips” to the next heading or question.
    for entry in _checked(entries):
        if _FURNITURE.fullmatch(entry.text[:200]):
            entry.verdict = FURNITURE
        elif entry.shape == "heading" or (entry.shape not in LISTED and _is_label(entry)):
            is_advice = bool(ABOUT_THE_LIST.match(entry.text))
        elif is_advice := is_advice and "?" not in entry.text and entry.shape != "column":
            entry.verdict = UNLIKE
    _uncheck_nested(entries)
    shapes = _shapes_of_questions(_checked(entries))
    in_runs = _runs_of_questions(entries)
    for entry in _checked(entries):
        if entry.shape not in shapes and entry not in in_runs:
            entry.verdict = UNLIKE
    for entry in _odd_lines(entries) + _lists_that_ask_nothing(entries):
        entry.verdict = UNLIKE
    _find_topics(entries)
    cards = _checked(entries)
    most_ask = _share_asking(cards) > 0.5
    pairs = (pair for pair in pairwise(entries) if not any(e.verdict for e in pair))
    together = {card for pair in pairs if not pair[1].after_gap for card in pair}
    for card in cards:
        is_apart = card not in together and len(together) > len(cards) / 2
        is_apart = is_apart and card.shape == "plain" and (card.after_gap or card is entries[0])
        if _RUN_TOGETHER.search(card.text[:300]):
            card.doubt = "may be several cards. Put each on a line of its own"
        elif is_apart and not card.asks:
            card.verdict = UNLIKE
        elif is_apart or (most_ask and not card.asks):
            card.doubt = card.doubt or "is a little unlike the others. Uncheck it if it is no card"


def _checked(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if not entry.verdict]


def _share_asking(entries: list[Entry]) -> float:
    return sum(entry.asks for entry in entries) / max(len(entries), 1)


def _uncheck_nested(entries: list[Entry]) -> None:
    """Items that only head other items, and items that say more about a question."""
    card = None
    for entry, below in pairwise([*_checked(entries), None]):
        assert entry
        if card and entry.is_under(card):
            if not entry.asks or (entry.shape != card.shape and "?" in card.text):
                entry.verdict = UNDER
            continue
        card = entry if entry.shape in ITEMS and entry.asks else None
        if entry.shape in ITEMS and not card and below and below.is_under(entry):
            entry.verdict = UNLIKE


def _shapes_of_questions(entries: list[Entry]) -> set[str]:
    """The shape with most questions, and any other kind of list that has a fair part of them."""
    lines = Counter(entry.shape for entry in entries if entry.shape != "stray")
    asking = Counter(entry.shape for entry in entries if entry.asks)
    # A line that asks nothing counts for a little, and for more if it is marked as one of a list.
    votes = {s: asking[s] + lines[s] * (0.3 if s in LISTED else 0.05) for s in lines}
    top = max(votes, key=votes.__getitem__, default="")
    others = (shape for shape in LISTED if asking[shape] > max(asking[top] / 4, 0.6 * lines[shape]))
    return {top, "column", *others}


def _runs_of_questions(entries: list[Entry]) -> set[Entry]:
    """Three or more questions or sentence stems in a row are a list, whatever their shape."""
    runs = groupby(entries, lambda e: not e.verdict and _QUESTION_END.search(e.text) and e.shape)
    lists = (list(run) for shape, run in runs if shape in ("plain", *LISTED))
    return {entry for run in lists if len(run) > 2 for entry in run}


def _odd_lines(entries: list[Entry]) -> list[Entry]:
    """Where no bullet marks the questions, their end mark, length and spacing have to."""
    lines = [e for e in _checked(entries) if e.shape not in LISTED]
    if len(lines) < 2:
        return []
    below = dict(pairwise(entries))
    most_ask = _share_asking(lines) >= 1 / 3
    models = [line for line in lines if line.asks or not most_ask]
    [(usual_end, _)] = Counter(map(_end_mark, models)).most_common(1)
    longest = max(120, 3 * median(len(line.text) for line in models))

    def is_alone(line: Entry) -> bool:
        return (line.after_gap or line is entries[0]) and below.get(line, line).after_gap

    def is_label(line: Entry) -> bool:
        is_first = line is entries[0] and (most_ask or is_alone(line))
        if is_first and is_alone(line) and line.text.istitle():
            return True
        return _is_label(line) and (is_first or _stands_out(line, is_spaced))

    is_spaced = mostly(models, is_alone)
    are_labels = mostly(models, is_label)

    def is_odd(line: Entry) -> bool:
        if len(line.text) > longest or (is_label(line) and not are_labels):
            return True
        if _end_mark(line) == usual_end:
            return not line.asks and is_for_the_adult(line.text)
        if line.asks:
            return is_alone(line) and not is_spaced
        return most_ask or _is_label(line)

    return list(filter(is_odd, lines))


def _end_mark(line: Entry) -> str:
    return "?" if "?" in line.text else "." if ends_sentence(line.text) else ""


def _lists_that_ask_nothing(entries: list[Entry]) -> list[Entry]:
    """Such as advice or contents, with the same bullets as the questions."""
    usual = _share_asking(_checked(entries))
    lines = (entry for entry in entries if entry.verdict != UNDER)
    runs = groupby(lines, lambda entry: not entry.verdict and entry.shape)
    lists = (list(run) for shape, run in runs if shape in (*ITEMS, "cell"))
    odd = (run for run in lists if usual > 0.25 and _share_asking(run) < 0.55 * usual)
    return [entry for run in odd for entry in run if "?" not in entry.text]


def _is_label(line: Entry) -> bool:
    return reads_like_label(line.text) and not line.asks


def _stands_out(line: Entry, is_spaced: bool = False) -> bool:
    text = line.text
    is_short = len(text.split()) <= 3 and (text.endswith(":") or (line.after_gap and not is_spaced))
    is_named = _WEEK.match(text) or _NAMED_TOPIC.match(text)
    return bool(is_short or is_named or text.istitle() or text.isupper())


def _find_topics(entries: list[Entry]) -> None:
    """Headings are topics. Failing those, so is the last label before each run of cards."""
    for entry in entries:
        is_marked = entry.shape == "heading" or (entry.shape == "bold" and _is_label(entry))
        if entry.verdict == UNLIKE and (is_marked or _NAMED_TOPIC.match(entry.text)):
            entry.verdict = LABEL if entry.asks else HEADING
    has_headings = sum(entry.verdict == HEADING for entry in entries) > 1
    labels, card = [], None
    for entry, below in reversed(list(pairwise(entries))):
        card = below if not below.verdict else None if below.verdict.role == TOPIC else card
        if not card or entry.verdict != UNLIKE or _NO_TOPIC.search(entry.text):
            continue
        if entry.shape in ITEMS:
            is_over = card is below and (card.is_under(entry) or card.shape != entry.shape)
        else:
            is_set_off = card is below and (entry.shape == "stray" or card.shape in LISTED)
            is_over = not has_headings and (is_set_off or entry is entries[0] or _stands_out(entry))
        if is_over and _is_label(entry):
            labels.append(entry)
            card = None
    if labels != entries[:1]:  # One at the top, with no other like it, is the title.
        for entry in labels:
            entry.verdict = LABEL


def give_topics(entries: list[Entry], default: str) -> None:
    """A card with no topic of its own takes the nearest that stands over it."""
    outline = [(0, "", default)]
    for entry in entries:
        # Headings rank by level, then come unmarked lines, then items by their indent.
        level = entry.indent + 20 if entry.shape in ITEMS else 10
        level = entry.indent if entry.shape == "heading" else level
        # A heading ends at the next of its rank, and a parent item at its next sibling.
        is_sibling = entry.shape in ITEMS and outline[-1][:2] == (level, entry.shape)
        if entry.role == TOPIC or is_sibling:
            outline = [above for above in outline if above[0] < max(level, 1)]
        if entry.shape != "export":
            entry.values.setdefault("topic", outline[-1][2])
        if entry.role == TOPIC:
            says_nothing = " " not in entry.text and field_named(entry.text) == ("text", True)
            topic = _NAMED_TOPIC.sub("", entry.text).strip("*: ")
            outline.append((level, entry.shape, outline[-1][2] if says_nothing else topic))
