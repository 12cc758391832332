import csv
import io
from datetime import UTC, date, datetime

import pytest
from ftfy import fix_encoding
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from questions.cards import Card
from questions.files.export import export_rows
from questions.files.wording import tidy
from questions.spreadsheets import csv_bytes, xlsx_bytes
from tests.questions.samples import HUM, OWL, cards, read

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1"]
AWKWARD = ["=1+1", "'=1", "'Tis", "- Breathe", "1. Go", "007", "Question", "_x0041_", "a,b;c|d"]
AWKWARD += ['"Hi"', "N/A", "Calm", "calm", "sep=;", "TRUE"]
WRITERS = {"csv": csv_bytes, "xlsx": lambda rows: xlsx_bytes("Deck", rows)}


def round_trip(kind, deck):
    return cards(read(WRITERS[kind](export_rows(deck)), f"deck.{kind}"))


@pytest.mark.parametrize("kind", WRITERS)
def test_an_export_imports_again_without_loss(kind):
    deck = [
        Card(OWL, "Losing", 3, "It…", "And you?", ("a, b", "c|d"), False, "G", "¿Y?", "P", "Él…"),
        Card(HUM, scale=True, belongs_on="10"),
        Card(HUM, scale=True, belongs_on="10"),
        *(Card(t, t, starter=t, choices=(t, "b"), choices_es=("c", t)) for t in AWKWARD),
        *map(Card, AWKWARD),
    ]
    assert round_trip(kind, deck) == deck


TYPED = st.text(st.characters(codec="utf-8"), max_size=12).map(tidy)
# Scrambled accents come back mended.
WORDING = TYPED.filter(lambda text: fix_encoding(text) == text) | st.sampled_from(AWKWARD)


@pytest.mark.parametrize("kind", WRITERS)
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.builds(Card, WORDING.filter(bool), WORDING, follow_up=WORDING), min_size=1))
def test_any_wording_survives_the_round_trip(kind, deck):
    assert round_trip(kind, deck) == deck


def test_csv_has_the_mark_that_excel_needs_and_no_formulas():
    data = csv_bytes([FORMULAS, ["Chloë", -1, None]])
    assert data.startswith(b"\xef\xbb\xbf")
    guarded, plain = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert guarded == [f"'{text}" for text in FORMULAS]
    assert plain == ["Chloë", "-1", ""]


def test_xlsx_keeps_text_as_text_and_other_values_typed():
    values = [7, 1.5, date(2030, 1, 2), datetime(2030, 1, 2, 9, 30, tzinfo=UTC), "a\x00b\x0bc"]
    sheet = load_workbook(io.BytesIO(xlsx_bytes("a/b: [c]?" * 9, [FORMULAS, values]))).active
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [(t, "s") for t in FORMULAS]
    assert [cell.data_type for cell in sheet[2][:5]] == ["n", "n", "d", "d", "s"]
    assert (sheet["D2"].value.hour, sheet["E2"].value) == (9, "a\ufffdb c")


def test_xlsx_wraps_the_rows_that_need_more_than_a_line():
    rows = [["Question", "Depth"], ["word " * 20, 1], ["Rain\nHumming", 2], ["=1+1", 3]]
    sheet = load_workbook(io.BytesIO(xlsx_bytes("Deck", rows))).active
    assert [bool(cell.alignment.wrap_text) for cell in sheet["A"]] == [False, True, True, False]
    assert sheet["B2"].alignment.vertical == "top"
    assert sheet["A4"].quotePrefix


@pytest.mark.parametrize(
    "title", ["History", "'history'", "🦉" * 16, "a" * 30 + "🦉", "'?'", "a" * 30 + "'b"]
)
def test_a_sheets_name_is_one_that_excel_accepts(title):
    name = load_workbook(io.BytesIO(xlsx_bytes(title, [["Question"]]))).active.title
    assert 0 < len(name.encode("utf-16-le")) // 2 <= 31
    assert name.casefold() != "history"
    assert name == name.strip("'")
