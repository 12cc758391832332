import pytest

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


@pytest.mark.parametrize(
    "marker",
    [
        *["", "{n}. ", "{n}.", "{n}) ", "({n}) ", "{n} - ", "{n}: ", "{n} ", "#{n} ", "1.{n}. "],
        *["Q{n}: ", "Question {n}: ", "{n}.\t", "{letter}) ", "{letter}.\t", "- [ ] ", "☐ "],
        *["- ", "-", "* ", "• ", "•\t", "\t•\t", "\uf0b7\t", "o\t", "– ", "    "],
        *["> {n}. ", "> > - ", "{n}\ufe0f\u20e3 "],
    ],
)
def test_bullets_and_numbers_are_not_part_of_the_card(marker):
    lines = [marker.format(n=n + 1, letter="abc"[n]) + text for n, text in enumerate(TEXTS)]
    reading = read("\n".join(lines))
    assert with_topics(reading) == [(text, "") for text in TEXTS]
    assert problems(reading) == ""


@pytest.mark.parametrize(
    "text",
    [
        "3 things that make you laugh?",
        "5-4-3-2-1: name what you can see.",
        "1.5 hours of waiting. What would you do?",
        "3:00 is home time. How do you feel then?",
        "A. J. drops his lunch. What could he say?",
        "-5 degrees and no recess. What now?",
        '"Go away," says Crab. What might Crab feel?',
        "I feel proud when...",
        "What would you do with 1,000 balloons?",
        "Stop; breathe; think. Which is hardest?",
        "<b>Bold</b> & brave: who is?",
        "👩‍👩‍👧 Who is on your team?",
        "ما الذي يسعدك؟",
    ],
)
def test_wording_that_only_looks_like_formatting_is_kept(text):
    assert texts(read(text)) == [text]
    assert texts(read("\n".join([text, *TEXTS]))) == [text, *TEXTS]


@pytest.mark.parametrize("comma", [", ", ",", "; "])
def test_a_comma_in_every_line_does_not_make_a_table(comma):
    lines = [f"If you could fly{comma}where would you go?", f"When you win{comma}what do you say?"]
    assert texts(read("\n".join(lines), "cards.csv")) == lines


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\n\n  \n", "\u2028"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_line_end_and_unicode_encoding(end, encoding):
    assert texts(read(end.join(TEXTS).encode(encoding))) == TEXTS


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_older_western_encodings(encoding):
    lines = ["¿Qué haría el búho mañana?", "¡Enséñanos cómo respira un león!"]
    assert texts(read("\n".join(lines).encode(encoding))) == lines


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_curly_quotes_in_older_encodings(encoding):
    assert texts(read("\n".join(TEXTS).encode(encoding))) == TEXTS


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        ("cp1251", ["Что помогает тебе успокоиться вечером?", "Как дышит спящий медведь?"]),
        ("cp1250", ["Co pomaga ci się uspokoić?", "Jak oddycha śpiący niedźwiedź?"]),
        ("cp1254", ["Sakinleşmene ne yardımcı olur?", "En iyi arkadaşın kim?"]),
        ("cp950", ["什麼能幫助你冷靜下來？", "誰是你最好的朋友？"]),
    ],
)
def test_another_alphabet_is_read_and_called_a_guess(encoding, lines):
    reading = read("\n".join(lines).encode(encoding))
    assert texts(reading) == lines
    assert "guess" in problems(reading)


def test_one_accent_at_the_end_of_a_long_file():
    lines = [f"What could otter number {n} do while it waits for the slide?" for n in range(4000)]
    assert texts(read("\n".join([*lines, OWL]).encode("cp1252")))[-1] == OWL


def test_accents_that_excel_scrambled_are_mended():
    assert texts(read(OWL.encode().decode("cp1252"))) == [OWL]


def test_a_lost_letter_is_reported():
    assert "Line 2: A letter" in problems(read(f"{HUM}\nWho is Chlo\ufffd?"))


@pytest.mark.parametrize(
    "layout",
    [
        "# Losing\n{}\n## Moving\n{}\n{}",
        "### **Losing**\n**1. {}**\n\n**Moving**\n2. **{}**\n3. {}",
        "Losing\n1. {}\n\nMoving\n1. {}\n2. {}",
        "Owl club\n\nLosing\n- {}\nMoving\n- {}\n- {}",
        "Losing:\n{}\nMoving:\n{}\n{}",
        "Losing\n{}\n\nMoving\n{}\n{}",
        "Topic: Losing\n{}\nTopic: Moving\n{}\n{}",
        "1. Losing\n   a. {}\n2. Moving\n   a. {}\n   b. {}",
    ],
)
def test_headings_become_topics(layout):
    assert with_topics(read(layout.format(*TEXTS))) == CARDS


def test_a_guessed_title_is_named_and_can_be_overruled():
    content = "\n".join(["Owl club questions", "", *TEXTS])
    reading = read(content)
    assert with_topics(reading) == [(text, "") for text in TEXTS]
    assert problems(reading).startswith("Line 1: “Owl club questions” is not like the questions")
    assert texts(read(content, every_line=True)) == ["Owl club questions", *TEXTS]


@pytest.mark.parametrize(
    "lines",
    [
        ["Name a feeling", "Roar quietly", "Draw a storm"],
        ["Take a deep breath", OWL, PAW, HUM],
        ["I feel brave when:", "I feel shy when:", OWL],
    ],
)
def test_short_cards_are_not_taken_for_headings(lines):
    assert texts(read("\n".join(lines))) == lines


@pytest.mark.parametrize(
    "top",
    ["Tuesday Lunch Bunch", "Ms. Reyes’s questions for the owls, fall term, room 4\n", "Name: ___"],
)
def test_other_lines_above_a_list(top):
    assert with_topics(read("\n".join([top, *TEXTS]))) == [(text, "") for text in TEXTS]


def test_items_that_ran_together_are_reported():
    assert "several cards" in problems(read(f"1. {OWL} 2. {HUM}"))


def test_an_item_that_wraps_is_one_card():
    reading = read(f"1. Which sound\nhelps you settle?\n2. {PAW}")
    assert texts(reading) == [HUM, PAW]


def test_lettered_answers_become_choices():
    reading = read(f"1. {HUM}\na) Rain\nb) Humming\n2. {PAW}")
    assert [card.choices for card in cards(reading)] == [("Rain", "Humming"), ()]


def test_a_card_that_is_too_long_is_named_and_never_cut_short():
    reading = read(f"{OWL}\n\n{'w' * 299}?\n{'word ' * 61}end?")
    assert texts(reading) == [OWL, "w" * 299 + "?"]
    assert "Line 4: “word word" in problems(reading)


def test_duplicates_are_named_by_line_and_left_out_unless_wanted():
    content = f"{OWL}\n{HUM}\n{OWL.lower().replace('’', chr(39))}"
    reading = read(content)
    assert texts(reading) == [OWL, HUM]
    assert problems(reading).startswith("Line 3:")
    assert "duplicate of line 1" in problems(reading)
    assert len(read(content, keep_duplicates=True).cards) == 3


def test_invisible_characters_are_removed():
    assert texts(read("Which\xa0sound\x00 helps\u200b you  settle?")) == [HUM]


def test_weeks_are_topics_unless_each_line_has_one():
    reading = read(f"Week 1: Losing\n{OWL}\nWeek 2 - Moving\n{PAW}\n{HUM}")
    assert [card.topic for card in cards(reading)] == ["Week 1: Losing", *["Week 2 - Moving"] * 2]
    lines = ["Week 1: Name a feeling", "Week 2: Show us a roar", "Week 3: Draw a storm"]
    assert texts(read("\n".join(lines))) == lines


@pytest.mark.parametrize("start", ["", "   ", "   - "])
def test_a_follow_up_stays_out_of_what_children_see(start):
    reading = read(f"1. {OWL}\n{start}Follow-up:\xa0Who else\nwas there?\n2. {HUM}")
    assert [(card.text, card.follow_up) for card in cards(reading)] == [
        (OWL, "Who else was there?"),
        (HUM, ""),
    ]


@pytest.mark.parametrize(
    "note", ["(Follow-up: {})", "[Tip: {}].", "Follow up question: {}", "– FOLLOW-UP: {}"]
)
@pytest.mark.parametrize("file", ["1. {}\n2. {}", "Question;Topic\n{};Calm\n{};Calm"])
def test_so_does_one_on_the_cards_own_line(note, file):
    plain = "Name a feeling (like this: glad)."
    reading = read(file.format(f"{HUM} {note.format('Who (else) knows?')}", plain))
    assert [(card.text, card.follow_up) for card in cards(reading)] == [
        (HUM, "Who (else) knows?"),
        (plain, ""),
    ]


def test_a_line_labeled_spanish_is_the_translation():
    assert read(f"1. {PAW}\nSpanish: Estírate.").cards[0].text_es == "Estírate."


def test_a_worksheets_blanks_and_credit_are_not_cards():
    content = f"1. {HUM} ________\n2. I feel proud when ____.\nAnswer: ______\n© 2024 Owl Press"
    assert texts(read(content)) == [HUM, "I feel proud when ____."]


def test_a_quoted_email_is_unwrapped_and_its_greeting_unchecked():
    reading = read(f"Hi Dana,\n\n> - Which sound\n>   helps you settle?\n> - {PAW}\n\nThanks!")
    assert texts(reading) == [HUM, PAW]
    assert "“Thanks!” is not like the questions" in problems(reading)


def test_a_labeled_line_with_no_card_to_belong_to_is_a_card():
    lines = ["Starter: I feel brave when…", "Starter: I feel shy when…"]
    assert texts(read("\n".join(lines))) == lines
    assert len(read(f"1. {OWL}\n2. Follow-up: how did last week go?").cards) == 2
