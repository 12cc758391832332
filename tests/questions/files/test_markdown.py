"""Lists as they are copied from a web page or a chat assistant, or kept in a .md file."""

import pytest

from tests.questions.samples import CARDS, HUM, OWL, PAW, TEXTS, problems, read, texts, with_topics

LIST = f"## Losing\n\n- {OWL}\n\n## Moving\n\n- {PAW}\n- {HUM}\n"
LONG = "Think of a day when the otter had to wait for the slide and tell"


def left_out(reading):
    return [entry.text for entry in reading.entries if entry.role != "card"]


@pytest.mark.parametrize(
    "other",
    [
        "# Questions, grades 3 to 5",
        "# Questions, topics",
        "# What makes an owl wise?",
        "Owl club\n========",
        "![An owl](owl.png)",
        "[![](badge.svg)](https://example.org) [![](b.svg)](https://example.org)",
        '<p align="center">\n<img src="owl.png">\n</p>',
        "<!-- Who wrote this?\n\nAsk Dana. -->",
        "[//]: # (Who wrote this?)",
        "[club]: https://example.org/club",
        "Source: https://example.org/read?id=4",
        "## Contents\n1. [Losing](#losing)\n2. [What next?](#next)",
        "Table of contents\n\n- Losing\n- Moving",
        "## See also\n- [Owl Press](https://example.org) - more cards.\n- <https://example.org>",
        "## License\nFree to copy.",
        "```sh\nmake cards\n```",
        "Here are some questions for your group:",
        "Would you like me to add more?",
        "These were gathered for our club, with thanks to\nthe teachers, aides and parents.",
    ],
)
@pytest.mark.parametrize("layout", ["{other}\n\n{list}", "{list}\n{other}"], ids=["above", "below"])
def test_what_stands_round_a_list_is_no_card(other, layout):
    assert with_topics(read(layout.format(other=other, list=LIST))) == CARDS


@pytest.mark.parametrize(
    "matter", ["---\ntitle: Who are we?\ntags: owls,club\n---", '+++\ntitle = "Owls"\n+++']
)
def test_front_matter_is_left_out_and_shown(matter):
    reading = read(f"{matter}\n{LIST}")
    assert with_topics(reading) == CARDS
    assert left_out(reading)[0].startswith("title")


@pytest.mark.parametrize(
    "content",
    [
        f"---\n{LIST}\n---",
        f"Sure! Here they are:\n```markdown\n{LIST}```\nHave fun!",
        f"Losing\n---\n{OWL}\n\nMoving\n---\n{PAW}\n\n{HUM}",
        f"* Losing\n  * {OWL}\n* Moving\n  * {PAW}\n  * {HUM}",
        f"1. **Losing**\n- {OWL}\n2. **Moving**\n- {PAW}\n- {HUM}",
        f"**Losing:**\n\n> {OWL}\n\n**Moving:**\n\n> {PAW}\n\n> {HUM} <!-- new -->",
        f"## Losing\n### Questions\n- {OWL}\n## Moving\n### Prompts\n- {PAW}\n- {HUM}",
        f"## Losing\n### {OWL}\n## Moving\n### {PAW}\n### {HUM}",
        f"## Losing\n- {OWL}\n<details><summary>Moving</summary>\n\n- {PAW}\n- {HUM}\n</details>",
        f"## Losing\n- {OWL}\n## Moving\nPick one.\n\n|#|Card|\n|-|-|\n|1|{PAW}|\n|2|**{HUM}**|",
        LIST.replace("sound", "[sound](https://example.org/a_(b)) ![](ear.png)"),
        LIST.replace("## Moving", "## Moving\n- From [a class](https://example.org)").replace(
            f"- {PAW}\n- ", f"  - {PAW}\n  - "
        ),
    ],
)
def test_ways_to_lay_out_the_same_cards(content):
    assert with_topics(read(content)) == CARDS


@pytest.mark.parametrize("heading", ["Questions", "## Prompts", "**Questions:**", "QUESTIONS"])
def test_cards_above_a_heading_called_questions(heading):
    assert texts(read(f"{OWL}\n\n{heading}\n{PAW}\n{HUM}")) == TEXTS
    assert with_topics(read(f"- {PAW}\n\n{heading}\n- {HUM}")) == [(PAW, ""), (HUM, "")]


@pytest.mark.parametrize(
    "title", ["Questions, grades 3 to 5", "Cards; Room 4", "Feelings, Questions"]
)
def test_a_title_with_a_comma_makes_no_table(title):
    lines = [OWL, "If you could fly, where would you go?", HUM]
    assert texts(read("\n".join([title, *lines]))) == lines


@pytest.mark.parametrize(
    "lines",
    [
        [LONG, "us what it did."],
        [LONG, "Crab what it did."],
        ["What would you do if you had to say no to", "Ms. Reyes?"],
        ["When the otter is cross,", "tired or hungry, what helps?"],
        [
            "Think about your week, your friends, and the",
            "games, topics and songs that you liked.",
        ],
        ["The otter has waited all morning for its turn on the big slide.", "What could it do?"],
    ],
)
@pytest.mark.parametrize("bullet", ["", "- "])
def test_a_wrapped_paragraph_is_one_card(lines, bullet):
    paragraphs = [OWL, "\n".join(lines), HUM]
    reading = read("\n\n".join(bullet + paragraph for paragraph in paragraphs))
    assert texts(reading) == [OWL, " ".join(lines), HUM]


@pytest.mark.parametrize(
    "lines", [[LONG, OWL, HUM], ["name a feeling", "roar quietly", "who helps you?"]]
)
def test_lines_without_an_end_mark_are_not_run_together(lines):
    assert texts(read("\n".join(lines))) == lines


@pytest.mark.parametrize(
    "text", ['I say "___" or "___" when I lose.', "What`s up when it`s late?", "Is [name] kind?"]
)
def test_wording_that_only_looks_like_markdown_is_kept(text):
    assert texts(read(f"- {text}\n- {HUM}")) == [text, HUM]


def test_a_tip_under_a_card_is_its_follow_up():
    reading = read(f"1. **{OWL}**\n   - *Tip:* Go first.\n   - *Follow-up:* Why?\n2. {HUM}")
    assert [card.follow_up for card in reading.cards] == ["Go first. Why?", ""]
    assert problems(reading) == ""


def test_every_line_is_a_card_when_asked():
    lines = ["# Owls", "Questions", "- [Owl Press](https://example.org)", "", LONG, "us.", HUM, HUM]
    expected = ["Owls", "Questions", "Owl Press", LONG, "us.", HUM, HUM]
    assert texts(read("\n".join(lines), every_line=True)) == expected


def test_a_heading_that_is_kept_is_no_longer_a_topic():
    reading = read(LIST, roles={"0-5": "card"})
    assert with_topics(reading)[1:3] == [("Moving", "Losing"), (PAW, "Losing")]
