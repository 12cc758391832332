import io
import re
import zipfile

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from questions.cards import Card
from tests.questions.samples import (
    CARDS,
    HUM,
    OWL,
    PAW,
    TEXTS,
    cards,
    problems,
    read,
    saved,
    texts,
    with_topics,
    word,
    workbook,
    zipped,
)

HEADER = ["Question", "Topic"]


def read_saved(document):
    return read(saved(document), "misnamed.csv")


def test_a_sheet_with_a_title_and_a_margin():
    rows = [[], [None, "Owl club"], [], [None, *HEADER, "Level"]]
    reading = read_saved(workbook(Cards=[*rows, [None, OWL, "Losing", 1.0]]))
    assert cards(reading) == [Card(OWL, "Losing", 1)]
    assert reading.entries[-1].where == "Row 5"


def test_each_sheet_is_a_topic():
    book = workbook(Losing=[[OWL]], Blank=[], Moving=[["Question"], [PAW], [HUM]])
    assert with_topics(read_saved(book)) == CARDS


def test_a_sheet_of_instructions_is_left_out_and_named():
    book = workbook(Instructions=[["Fill in the next sheet."]], Cards=[HEADER, *CARDS])
    reading = read_saved(book)
    assert with_topics(reading) == CARDS
    assert "Sheet “Instructions”" in problems(reading)


def test_a_hidden_sheet_is_left_out_and_named():
    book = workbook(Cards=[[OWL]], Old=[[HUM]])
    book["Old"].sheet_state = "hidden"
    reading = read_saved(book)
    assert texts(reading) == [OWL]
    assert "Sheet “Old”: This sheet is hidden" in problems(reading)


def test_a_topic_merged_down_a_sheet_covers_its_rows():
    book = workbook(Cards=[HEADER, *CARDS])
    book["Cards"].merge_cells("B3:B4")
    assert with_topics(read_saved(book)) == CARDS


def test_cells_that_excel_could_not_work_out_are_reported():
    reading = read_saved(workbook(Cards=[HEADER, CARDS[0], ["#NAME?"], ["=A2"]]))
    assert texts(reading) == [OWL]
    assert "Row 3: “#NAME?” is an error" in problems(reading)
    assert "Row 4: A formula" in problems(reading)


def test_word_headings_are_topics_and_the_title_is_not():
    document = word(
        ("Owl club", "Title"),
        ("Losing", "Heading 1"),
        (OWL, "List Number"),
        ("Moving", "Heading 2"),
        (PAW, "List Bullet"),
        (HUM, "List Bullet"),
    )
    reading = read_saved(document)
    assert with_topics(reading) == CARDS
    assert problems(reading) == ""


def test_bold_lines_are_headings_and_typed_numbers_are_dropped():
    document = word("", f"1. {OWL}", "", f"2.\t{PAW}\n3. {HUM}")
    document.paragraphs[0].add_run("Losing").bold = True
    document.paragraphs[2].add_run("Moving").bold = True
    assert with_topics(read_saved(document)) == CARDS


def test_a_table_of_cut_out_cards_is_read_cell_by_cell():
    document = word(("Moving", "Heading 1"), [["Roar quietly", OWL], [PAW, HUM], [HUM * 2, ""]])
    expected = ["Roar quietly", *TEXTS, HUM * 2]
    assert with_topics(read_saved(document)) == [(text, "Moving") for text in expected]


def test_cut_out_cards_that_are_all_short():
    grid = [["Roar quietly", "Stand tall"], ["Draw a storm", "Name a feeling"]]
    assert texts(read_saved(word(grid))) == [*grid[0], *grid[1]]


def test_cut_out_cards_with_their_topic_printed_on_top():
    cells = [f"{topic}\n{text}" for text, topic in CARDS]
    assert with_topics(read_saved(word([cells[:2], [cells[2], ""]]))) == CARDS


@pytest.mark.parametrize("repeated", [True, False])
def test_rows_of_cut_out_cards_under_heading_rows(repeated):
    first, second = ([topic, topic * repeated] for topic in ("Losing", "Moving"))
    grid = [first, [OWL, "Who wins?"], second, [PAW, HUM], ["Who hops?", "Who swims?"]]
    found = with_topics(read_saved(word(grid)))
    assert found[:4] == [CARDS[0], ("Who wins?", "Losing"), *CARDS[1:]]


def test_short_cut_out_cards_are_not_taken_for_headers_or_topics():
    grid = [["Roar quietly", "Stand tall", "Hop twice"], [OWL, PAW, HUM]]
    assert texts(read_saved(word(grid))) == [*grid[0], *grid[1]]


def test_a_word_table_with_columns_and_a_merged_topic():
    document = word([HEADER, [OWL, "Losing"], [PAW, "Moving"], [HUM, ""]])
    document.tables[0].cell(2, 1).merge(document.tables[0].cell(3, 1))
    assert with_topics(read_saved(document)) == CARDS


def test_a_list_inside_a_table_that_only_frames_the_page():
    questions = [OWL, HUM, "Who makes you laugh?"]
    assert texts(read_saved(word([["\n".join(questions)]]))) == questions


def test_tracked_changes_content_controls_and_text_boxes():
    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    box = f"<w:txbxContent><w:p>{run(HUM)}</w:p></w:txbxContent>"
    compatibility = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    body = parse_xml(
        f"""<w:body {nsdecls("w")} {compatibility}>
          <w:p><w:del>{run("Old words")}</w:del><w:ins>{run(OWL)}</w:ins></w:p>
          <w:sdt><w:sdtContent><w:p>{run(PAW)}</w:p></w:sdtContent></w:sdt>
          <w:p><w:r><mc:AlternateContent>
            <mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>
          </mc:AlternateContent></w:r></w:p>
        </w:body>"""
    )
    document = word()
    document.element.body.extend(list(body))
    reading = read_saved(document)
    assert texts(reading) == TEXTS
    assert problems(reading) == ""


def test_the_credit_on_each_cut_out_card_is_left_off():
    table = [[f"{text}\n© Owl Press" for text in TEXTS]]
    assert texts(read(saved(word(table)), "cards.docx")) == TEXTS


def test_questions_set_side_by_side_with_tabs():
    assert texts(read(saved(word(f"{OWL}\t\t{HUM}", PAW)), "cards.docx")) == [OWL, HUM, PAW]


@pytest.mark.parametrize("text", [PAW, HUM, "Draw your happy place", "I feel proud when…"])
@pytest.mark.parametrize("style", ["Heading 2", "Normal"])
def test_a_card_in_another_style_than_the_rest_is_unchecked_and_named(text, style):
    document = word(("", style), (OWL, "List Bullet"))
    document.paragraphs[0].add_run(text).bold = True
    reading = read_saved(document)
    assert texts(reading) == [OWL]
    assert text in problems(reading)


def test_cards_that_are_all_headings():
    lines = ["Roar quietly", "Stand tall", "A time when I was brave"]
    assert texts(read_saved(word(*((line, "Heading 1") for line in lines)))) == lines


def test_hidden_text_is_left_out_and_mentioned():
    document = word(OWL, "", "", [[HUM]], PAW)
    document.styles.add_style("Key", 1).font.hidden = True
    document.paragraphs[2].style = "Key"
    document.paragraphs[2].add_run("Who is hidden by a style?")
    for paragraph in [*document.paragraphs[:2], document.tables[0].cell(0, 0).paragraphs[0]]:
        paragraph.add_run(" Watch for tears.").font.hidden = True
    reading = read_saved(document)
    assert [entry.text for entry in reading.entries] == [OWL, HUM, PAW]
    assert "hidden in Word" in problems(reading)


def test_a_word_table_of_questions_and_tips():
    reading = read_saved(word([[OWL, "Go first yourself."], [HUM, "Praise every idea."]]))
    assert [card.follow_up for card in cards(reading)] == [
        "Go first yourself.",
        "Praise every idea.",
    ]


@pytest.mark.parametrize(
    "make", [lambda: workbook(Cards=[HEADER, *CARDS]), lambda: word([HEADER, *CARDS])]
)
def test_strict_open_xml(make):
    usual = rb"http://schemas.openxmlformats.org/(\w+ml|officeDocument)/2006/"
    with zipfile.ZipFile(io.BytesIO(saved(make()))) as archive:
        parts = {
            name: re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", archive.read(name)).replace(
                b"<workbook ", b'<workbook conformance="strict" '
            )
            for name in archive.namelist()
        }
    assert with_topics(read(zipped(parts))) == CARDS
