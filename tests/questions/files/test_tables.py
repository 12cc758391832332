import csv
import io

import pytest

from questions.cards import Card
from questions.files.formats import open_table
from questions.files.source import UnreadableFile
from tests.questions.samples import (
    CARDS,
    HUM,
    OWL,
    PAW,
    TEXTS,
    cards,
    problems,
    read,
    texts,
    with_topics,
)


def table(*rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "top",
    [
        [],
        [["text", "topic"]],
        [[" QUESTIONS ", "Category:"]],
        [["Discussion prompt", "Question category"]],
        [["Pregunta", "Tema"]],
        [["What to say", "Bucket"]],
        [["Owl club"]],
        [["Owl club questions", ""], [], ["Question", "Topic"]],
        [["Made by", "Ms. Reyes"], ["Pick one each turn."], ["Question", "Topic"]],
    ],
)
def test_any_separator_title_and_header(separator, top):
    assert with_topics(read(table(*top, *CARDS, delimiter=separator), "a.csv")) == CARDS


@pytest.mark.parametrize(
    "content",
    [
        "sep=;\n" + table(*CARDS, delimiter=";"),
        table(["Question", "Topic"], *CARDS, quoting=csv.QUOTE_ALL),
        table(*([topic, text] for text, topic in CARDS)),
        table(*([number, *card] for number, card in enumerate(CARDS, 1))),
        table(*(["", *card, "", ""] for card in CARDS)),
        table(["Card", "Question", "Topic"], *([n, *card] for n, card in enumerate(CARDS, 1))),
        table(["Question", "Topic"], CARDS[0], [], ["", ""], ["Question", "Topic"], *CARDS[1:]),
        table(["Topic", "Question"], ["Losing"], ["", OWL], ["Moving"], ["", PAW], ["", HUM]),
        table(["Question", "Topic"], *CARDS, ["Total", 3]),
        table(["Question", "Topic"], *CARDS[:2], [HUM, "moving."]),
        "```csv\n" + table(["Question", "Topic"], *CARDS) + "```",
        "Here’s your CSV:\n\n```csv\n" + table(*CARDS) + "```\n\nLet me know if you need more.",
        table(["Losing", "Moving"], [OWL, PAW], ["", HUM]),
        "Question, Topic\n" + "\n".join(f'"{text}" , {topic}' for text, topic in CARDS),
        "|Question|Topic|\n|---|---|\n" + "\n".join(f"| {t} | {topic} |" for t, topic in CARDS),
    ],
)
def test_tables_as_people_lay_them_out(content):
    assert with_topics(read(content, "a.csv")) == CARDS


@pytest.mark.parametrize("top", [[], [["Question"]]])
@pytest.mark.parametrize("padding", [[], ["", ""]])
def test_a_single_column(top, padding):
    assert texts(read(table(*top, *([text, *padding] for text in TEXTS)), "a.csv")) == TEXTS


@pytest.mark.parametrize("header", ["Question,Topic\n", ""])
def test_a_comma_that_nobody_quoted_stays_in_its_question(header):
    reading = read(header + "\n".join(map(",".join, CARDS)), "a.csv")
    assert with_topics(reading) == CARDS
    assert "could start a new column" in problems(reading)


@pytest.mark.parametrize("topic", ["Week 1", "Skills", "Calm"])
def test_a_short_first_card_is_not_taken_for_a_header(topic):
    rows = [("Roar quietly", topic), (OWL, topic), (HUM, topic)]
    assert with_topics(read(table(*rows))) == rows


def test_a_header_in_unknown_words_is_called_a_guess():
    assert "Line 1: “Say” was taken for the names" in problems(
        read(table(["Say", "Bucket"], *CARDS))
    )


@pytest.mark.parametrize("separator", [",", ", ", "\t"])
def test_a_topic_on_only_a_few_rows(separator):
    reading = read(f"{PAW}\n{HUM}{separator}calm\nWho helps?\nWho else?")
    assert with_topics(reading)[:2] == [(PAW, ""), (HUM, "calm")]


def test_an_unclosed_quote_swallows_nothing():
    with pytest.raises(UnreadableFile, match="Line 2: A quote mark"):
        read(f'Question,Topic\n"{HUM},Moving\n{PAW},Moving\n"{OWL}",Losing', "a.csv")


@pytest.mark.parametrize("separator", ",\t")
def test_quote_marks_are_text_where_no_cell_is_quoted(separator):
    rows = [('"Go away" says Crab. What now?', "Calm"), (f'"{HUM}', "Calm"), (PAW, "Moving")]
    assert with_topics(read("\n".join(map(separator.join, rows)), "a.csv")) == rows


def test_lines_are_counted_past_a_cell_with_a_line_break():
    reading = read(table(["Question", "Depth"], ["Which sound\nhelps you settle?", 1], [PAW, 7]))
    assert cards(reading) == [Card(HUM, depth=1), Card(PAW, depth=3)]
    assert problems(reading).startswith("Line 4: Depth “7”")


def test_every_field_under_other_header_words():
    header = ["Prompt", "Level", "Sentence stem", "Follow up question", "Spanish", "Option A"]
    row = [HUM, "Level 3", "I like…", "When?", "¿Qué sonido te calma?", "Rain"]
    reading = read(table([*header, "Option B", "Belongs on"], [*row, "Wind, softly", "wild"]))
    assert cards(reading) == [
        Card(
            HUM,
            depth=3,
            starter="I like…",
            follow_up="When?",
            text_es="¿Qué sonido te calma?",
            choices=("Rain", "Wind, softly"),
            belongs_on="W",
        )
    ]


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Playing card", "11"),
        ("Scale", "maybe"),
        ("Topic", "t" * 101),
        ("Choices", "a|b|c|d|e|f|g|h|i"),
        ("Choices in Spanish", "uno|dos"),
        ("Notes", "From a workshop"),
    ],
    ids=lambda value: value[:12],
)
def test_a_detail_that_cannot_be_used_is_reported_and_the_card_is_kept(header, value):
    reading = read(table(["Question", header], [HUM, value]))
    assert cards(reading) == [Card(HUM)]
    assert problems(reading).startswith("Line 2:")


@pytest.mark.parametrize("depth", ["1", "1.0", "1,00", "１", "Level 1", "1 (light)", "Easy"])
def test_ways_to_write_a_depth(depth):
    assert cards(read(table(["Question", "Depth"], [HUM, depth]))) == [Card(HUM, depth=1)]


def test_a_column_of_checkboxes_says_which_cards_are_tender():
    reading = read(table(["Question", "Tender?"], [HUM, "FALSE"], [PAW, "TRUE"], ["", "FALSE"]))
    assert [card.depth for card in cards(reading)] == [2, 3]
    assert problems(reading) == ""


def test_choices_follow_their_numbers_and_the_right_answer_is_not_one():
    header = ["Answer 2", "Question", "Answer 1", "Correct answer（s）", "Reviewed"]
    reading = read(table(header, ["Wind", HUM, "Rain", 1, "twice"]))
    assert cards(reading) == [Card(HUM, choices=("Rain", "Wind"))]


def test_a_row_without_a_question_is_reported():
    reading = read(table(["Question", "Topic", "Depth"], [HUM, "", 1], ["", "Moving", 2]))
    assert problems(reading).startswith("Line 3: “Moving, 2” is not like the questions")


def test_two_columns_of_sentences_are_called_ambiguous_and_can_be_reassigned():
    content = table([OWL, "Ask what else it could try."], [HUM, "Try it together?"])
    assert len(read(content).cards) == 4
    assert "Column B was taken for “Question”" in problems(read(content))
    reassigned = read(content, columns={0: {0: "text", 1: "follow_up"}})
    assert [card.follow_up[:3] for card in cards(reassigned)] == ["Ask", "Try"]
    assert problems(reassigned) == ""


def test_topics_named_once_are_filled_down_only_on_request():
    content = table(["Topic", "Question"], ["Losing", OWL], ["Moving", PAW], ["", HUM])
    assert with_topics(read(content))[2] == (HUM, "")
    assert "no topic" in problems(read(content))
    assert with_topics(read(content, fill_topics=True)) == CARDS


def test_the_same_question_under_two_topics_is_kept_twice():
    reading = read(table(["Question", "Topic"], [HUM, "Moving"], [HUM, "Sleep"]))
    assert len(reading.cards) == 2
    assert "duplicate of line 2" in problems(reading)


@pytest.mark.parametrize("depth", ["3 – Tender", "Level 3: tender", "3 = deep", "3. Tender"])
def test_a_depth_with_its_name_beside_it(depth):
    assert [card.depth for card in cards(read(f"Question,Depth\n{HUM},{depth}"))] == [3]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (
            "Timestamp,Email Address,What should we ask the children?,Which topic does it fit?",
            '2026/09/03 8:14:2{n} AM EST,pat{n}@example.org,"{text}",{topic}',
        ),
        ("Name,Tags,Checked by", '"{text}",{topic},Pat'),
        ("Name,Tags,Created", '"{text}",{topic},"October 3, 2026 4:0{n} PM"'),
    ],
)
def test_the_extra_columns_of_forms_and_databases_are_neither_cards_nor_topics(header, row):
    rows = [row.format(n=n, text=text, topic=topic) for n, (text, topic) in enumerate(CARDS)]
    assert with_topics(read("\n".join([header, *rows]), "cards.csv")) == CARDS


@pytest.mark.parametrize(
    "header",
    [
        None,
        ["Question", "Tip"],
        ["Prompt", "Notes for the teacher"],
        ["Question", "Facilitator prompt"],
        ["Question", "Why it helps"],
        ["Description", "Instructions"],
        ["Opener", "Coaching"],
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_tips_for_the_adult_are_follow_ups(header, order):
    rows = [(OWL, "Go first yourself."), (PAW, "Let them stand."), (HUM, "Praise every idea.")]
    reading = read(table(*(row[::order] for row in [header or [], *rows])))
    assert [(card.text, card.follow_up) for card in cards(reading)] == rows


@pytest.mark.parametrize("depth", ["4", "Level 5", "Sensitive", "0", "2-3", "9" * 5000], ids=len)
def test_a_depth_that_is_not_understood_is_tender(depth):
    reading = read(table(["Question", "Level"], [HUM, depth], [PAW, ""]))
    assert [card.depth for card in cards(reading)] == [3, 2]
    assert problems(reading).startswith("Line 2: Depth")


def test_a_row_with_too_many_cells_and_no_sentence_is_named():
    assert "Line 2: A “,” here" in problems(read("Question,Topic\nWhen sad, I,Calm"))


def test_a_guessed_header_that_is_kept_is_a_card_with_its_details():
    rows = [("Roar quietly", "Noise"), *CARDS]
    assert with_topics(read(table(*rows))) == CARDS
    assert with_topics(read(table(*rows), roles={"0-1": "card"})) == rows


def test_levels_up_to_five_need_no_header():
    assert [card.depth for card in cards(read(table([OWL, 1], [PAW, 5], [HUM, 4])))] == [1, 3, 3]


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_spanish_names_are_not_taken_for_polish_ones(encoding):
    names = ["Inés Núñez", "Sam Carter", "Raúl Díaz", "Ava Chen"]
    [block] = open_table("\r\n".join(names).encode(encoding)).blocks
    assert [row.cell(0) for row in block.rows] == names


@pytest.mark.parametrize("separator", [",", ";", "\t", ", "])
def test_a_table_of_anything_is_read_as_cells(separator):
    rows = [["Name", "Grade"], ["Zoë Muñoz", "3"], ["Juno", "K"]]
    [block] = open_table("\r\n".join(map(separator.join, rows)).encode("cp1252")).blocks
    assert [row.cells for row in block.rows] == rows
