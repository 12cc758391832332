"""Lines with the shape of a file's questions start checked, and every other line is shown."""

import re
import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questions.files.entries import CARD
from tests.questions.samples import (
    HUM,
    OWL,
    PAW,
    TEXTS,
    problems,
    read,
    saved,
    texts,
    word,
    word_xml,
    workbook,
)
from tests.server import ROOT

FOX = "Who does Fox ask for help?"
OTHER_LINES = [
    "Use these when the room is restless.",
    "Our group met for eight weeks, and the children liked these best. Change any that you like.",
    "by Wren Tolliver · May 9",
    "Read more »",
    "[Printable version](https://example.org/cards.pdf)",
    "Sent from my phone",
]


def unchecked(reading):
    return [entry.text for entry in reading.entries if entry.role != CARD]


@pytest.mark.parametrize("mark", ["", "- ", "1. "])
@pytest.mark.parametrize("place", ["above", "between", "below"])
@pytest.mark.parametrize("other", OTHER_LINES)
def test_a_line_that_is_unlike_the_questions_is_shown_unchecked(other, place, mark):
    parts = [f"{mark}{OWL}\n{mark}{PAW}", f"{mark}{HUM}\n{mark}{FOX}"]
    parts.insert(["above", "between", "below"].index(place), other)
    reading = read("\n\n".join(parts))
    assert texts(reading) == [*TEXTS, FOX]
    assert len(unchecked(reading)) == 1


@pytest.mark.parametrize("mark", ["- ", "1. "])
def test_numbered_advice_for_the_adult_is_unchecked(mark):
    advice = ["Leave time to think.", "Let anybody pass."]
    lines = ["For leaders:", *(f"1. {line}" for line in advice), "", "## Calm"]
    reading = read("\n".join([*lines, *(mark + text for text in TEXTS)]))
    assert texts(reading) == TEXTS
    assert all(line in problems(reading) for line in advice)


def test_a_run_of_stems_is_checked_beside_a_table_of_questions():
    stems = ["I feel brave when ______", "My best day would...", "I wish that…"]
    table = [["Question", "Topic"], *([text, "Calm"] for text in TEXTS)]
    reading = read(saved(word("Please hand this back by Friday.", *stems, table)))
    assert texts(reading) == [*stems, *TEXTS]


@pytest.mark.parametrize(
    "lines",
    [
        ["What is your best game", "who plays it with you", "when do you win", "how does it end"],
        ["#1 snack on a long trip?", "Who packs it?", "Where would you go?"],
    ],
)
def test_lines_are_neither_joined_nor_cut(lines):
    assert texts(read("\n".join(lines))) == lines


def test_a_bullet_without_its_space_begins_a_card():
    assert texts(read("- who helps you\n-who do you help")) == ["who helps you", "who do you help"]


def test_a_stem_keeps_its_lettered_choices():
    reading = read(f"{OWL}\nWhen it thunders I like to:\na) sing\nb) read\nc) nap\n{HUM}")
    assert [(card.choices, card.topic) for card in reading.cards] == [
        ((), ""),
        (("sing", "read", "nap"), ""),
        ((), ""),
    ]


def test_no_nesting_is_too_deep():
    nested = [f"{'  ' * depth}- What is in box {depth}?" for depth in range(30)]
    assert len(texts(read("\n".join([*nested, "", "## After", f"- {HUM}"])))) == 31


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "- ", "1. ", "    - ", "## ", "a) ", "\n", "\n\n"]),
            st.sampled_from(["Who has box {}?", "Box {}", "Open box {} first.", "and box {}"]),
        ),
        min_size=1,
        max_size=12,
    )
)
def test_every_line_of_a_list_is_in_the_preview_once(parts):
    text = "\n".join(mark + line.format(n) for n, (mark, line) in enumerate(parts))
    shown = " ".join(f"{e.text} {e.values.get('choices', '')}" for e in read(text).entries)
    assert re.findall(r"ox (\d+)", shown) == [str(n) for n in range(len(parts))]


def test_rows_that_are_hidden_in_excel_are_unchecked():
    book = workbook(Cards=[["Question"], *([text] for text in TEXTS)])
    book.active.row_dimensions[3].hidden = True
    reading = read(saved(book))
    assert texts(reading) == [OWL, HUM]
    assert "hidden or filtered out" in problems(reading)


@pytest.mark.parametrize("has_html", [True, False])
def test_ankis_header_says_how_to_read_its_notes(has_html):
    header = f"#separator:tab\n#html:{str(has_html).lower()}\n#guid column:1\n#deck column:2\n"
    front = "Who is <b>kind</b>&nbsp;to<br>you?"
    [card] = read(f"{header}x9!k\tFeelings::Friends\t{front}\tAnybody").cards
    assert (card.text, card.topic) == ("Who is kind to you?" if has_html else front, "Friends")


@pytest.mark.parametrize(
    ("typed", "ages"),
    [
        (date(2026, 12, 14), "12-14"),
        (date(2014, 12, 1), "12-14"),
        (date(2026, 6, 8), "6-8"),
        ("11-Sep", "9-11"),
        ("teens", "12-14"),
    ],
)
def test_ages_that_excel_made_a_date_or_that_are_unclear_are_never_all_ages(typed, ages):
    reading = read(saved(workbook(Cards=[["Question", "Ages"], [OWL, typed]])))
    assert reading.cards[0].ages == ages
    assert "ges" in problems(reading)


UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (180_000_000,) * 2)
from questions.files.command import main
main(["read", sys.argv[1]])
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
@pytest.mark.parametrize(
    ("words", "runs"), [(9_000_000, 1), (1_400_000, 1), (1, 99_000), (1, 900_000)]
)
def test_a_huge_paragraph_is_refused_in_what_an_idle_server_leaves_of_300_mb(words, runs, tmp_path):
    paragraph = f"<w:r><w:t>{'Why? ' * words}</w:t></w:r>" * runs
    (file := tmp_path / "a.docx").write_bytes(word_xml(f"<w:p>{paragraph}</w:p>"))
    command = [sys.executable, "-c", UNDER_A_CAP, file]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stderr
    assert re.fullmatch(r".*(unpacks to more|too much in it|over the 300 characters).*\n", said)
