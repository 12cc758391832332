import json
import os
import random
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questions.files.command import main
from questions.files.source import UnreadableFile
from tests.questions.samples import HUM, OWL, cards, read, saved, word, workbook, zipped


def numbered(count):
    return [f"What would otter number {number} do?" for number in range(count)]


def small_workbook():
    return saved(workbook(Cards=[[OWL]]))


REFUSED = {
    "pdf": (lambda: b"%PDF-1.7 ...", "a.txt", "copy the questions"),
    "old office": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a.docx", "save it as .docx"),
    "rich text": (lambda: b"{\\rtf1 Hello}", "a.rtf", "Save it as .docx"),
    "photo": (lambda: b"\xff\xd8\xff\xe0", "a.jpg", "picture"),
    "web page": (lambda: b"<!DOCTYPE html><p>Sign in", "a.xlsx", "web page"),
    "drive shortcut": (lambda: b'{"doc_id": "1"}', "a.gdoc", "Download"),
    "other zip": (lambda: zipped({"content.xml": "<a/>"}), "a.odt", "not a Word or Excel"),
    "empty": (lambda: b"", "a.xlsx", "no text"),
    "blank": (lambda: b"\xef\xbb\xbf \r\n\r\n", "a.txt", "no text"),
    "only separators": (lambda: b",,\n,,\n", "a.csv", "no text"),
    "only topics": (lambda: b"Question,Topic\n,Calm\n,Calm\n", "a.csv", "No questions"),
    "only a header": (lambda: b"Question,Topic\n", "a.csv", "No questions"),
    "empty document": (lambda: saved(word()), "a.docx", "no text"),
    "noise": (lambda: random.Random(1).randbytes(2000), "a.csv", "damaged"),
    "cut short": (lambda: small_workbook()[:-200], "a.xlsx", "damaged"),
    "broken inside": (lambda: zipped({"word/document.xml": "<w"}), "a.docx", "damaged"),
    "entities": (
        lambda: zipped({"xl/sharedStrings.xml": "<!DOCTYPE a><a/>"}, small_workbook()),
        "a.xlsx",
        "damaged",
    ),
    "over 5 MB": (lambda: b"a" * (5 * 2**20 + 1), "a.txt", "5 MB"),
    "over 20 MB unpacked": (lambda: zipped({"a": bytes(20 * 2**20 + 1)}), "a.docx", "20 MB"),
    "over 5,000 cards": (lambda: "\n".join(numbered(5001)).encode(), "a.txt", "5,000 cards"),
    "over 5,000 rows": (
        lambda: saved(workbook(Cards=[[text] for text in numbered(6001)])),
        "a.xlsx",
        "5,000 cards",
    ),
    "a run of commas": (lambda: b"," * 200_000 + b"a", "a.csv", "columns"),
    "too wide": (lambda: saved(workbook(Cards=[numbered(60)])), "a.xlsx", "columns"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_is_one_line_that_says_what_to_do(kind, tmp_path, capsys):
    content, name, advice = REFUSED[kind]
    (tmp_path / name).write_bytes(content())
    assert main(["read", str(tmp_path / name)]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert advice in printed.err
    assert printed.err.count("\n") == 1


def test_exactly_5000_cards_are_accepted():
    assert len(read("\n".join(["Question", *numbered(5000)])).cards) == 5000


def test_a_missing_file(tmp_path, capsys):
    assert main(["read", str(tmp_path / "nowhere.csv")]) == 1
    assert "Cannot open" in capsys.readouterr().err


def test_the_command_prints_utf8_json_and_needs_no_django(tmp_path):
    (tmp_path / "a.txt").write_text(f"{OWL}\n{HUM}\n{HUM}", encoding="utf-8")
    script = """if True:
        import sys, questions.files.command
        questions.files.command.main(sys.argv[1:])
        assert 'django' not in sys.modules
    """
    printed = subprocess.check_output(
        [sys.executable, "-c", script, "read", tmp_path / "a.txt"],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    result = json.loads(printed)
    assert [card["text"] for card in result["cards"]] == [OWL, HUM]
    assert result["problems"][0].startswith("Line 3:")


PIECES = ["Question", "Topic", "Depth", "Choices", "Spanish", OWL, "Calm", "1", "1. ", "a) ", "- "]
PIECES += [*',;\t|"\n\n\n #:?\x00\x1c\xa0é', "sep=", "\r\n", "'="]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary(max_size=40))
def test_any_text_gives_storable_cards_or_a_refusal(content):
    with suppress(UnreadableFile):
        for card in cards(read(content, "a.csv")):
            assert 0 < len(card.text) <= 300
            assert "\x00" not in card.text + card.topic
