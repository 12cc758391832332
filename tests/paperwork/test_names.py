import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sessions.redaction.check import NameCheck
from sessions.redaction.finder import NameFinder, find_names
from sessions.redaction.finds import replace
from sessions.roster.models import Child


def child(name, nicknames=""):
    return Child(name=name, nicknames=nicknames)


def replace_names(text, children):
    return replace(text, find_names(text, children))


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Theo", "with THEO, and theo!", "with a peer, and a peer!"),
        ("Theo", "Theo left. “Theo did”", "A peer left. “A peer did”"),
        ("Theo", "it is Theo's, Theo’s, theos", "it is a peer's, a peer’s, a peer’s"),
        ("James", "it is James' hat", "it is a peer’s hat"),
        ("James", "she said 'James' twice", "she said 'a peer' twice"),
        ("José", "and JOSE and Jose\u0301.", "and a peer and a peer."),
        ("Zoe", "and Zoë", "and a peer"),
        ("Søren", "and soren", "and a peer"),
        ("Theo", "and Th\u200beo, theo2, @theo_", "and a peer, a peer2, @a peer_"),
        ("Maya de la Cruz", "to Maya de la Cruz, la Cruz", "to a peer, la a peer"),
        ("Sam B.", "plan B for Sam B. and Sam", "plan B for a peer. and a peer"),
        ("Mary-Jane", "to mary jane, MaryJane, Jane", "to a peer, a peer, a peer"),
        ("Mary‑Jane", "to Jane", "to a peer"),
        ("Lopez,Maya", "to Maya and Lopez", "to a peer and a peer"),
        ("Alexander/Alex", "to Alex", "to a peer"),
        ("Katherine(Kate)", "to Kate", "to a peer"),
        ("Sam.T", "to Sam", "to a peer"),
        ("D’Andre Hill", "to D'Andre or dandre", "to a peer or a peer"),
        ("小明", "我和小明玩", "我和a peer玩"),
        ("Миша", "и миша", "и a peer"),
        ("ليلى", "مع ليلى اليوم", "مع a peer اليوم"),
        ("Theo", "a theory about Mattheo", "a theory about Mattheo"),
        ("(*)", "nothing (*) here", "nothing (*) here"),
    ],
)
def test_a_name_is_replaced_however_it_is_written(name, text, expected):
    assert replace_names(text, [child(name)]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("to Bobby Díaz, Bobby de la Cruz and Bo Cruz", "to a peer, a peer and a peer"),
        ("to Robert Díaz de la Cruz or Robert Cruz", "to a peer or a peer"),
        ("so Bobby will go, and Bobby de nuevo", "so a peer [?] go, and a peer de nuevo"),
    ],
)
def test_any_first_name_with_a_surname_is_one_peer(text, expected):
    bobby = Child(name="Bobby", nicknames="Bo", legal_name="Robert Will Díaz de la Cruz")
    assert NameCheck(NameFinder([bobby])).clean(text) == expected


@pytest.mark.parametrize(
    ("student_id", "text", "expected"),
    [
        ("04411", "to 04411, 4411, #4,411 and ID4411", "to a peer, a peer, #a peer and IDa peer"),
        ("04411", "not 44110, 14411 or 44 to 11", "not 44110, 14411 or 44 to 11"),
        ("AL-4411", "to al4411 and Al", "to a peer and a peer"),
        ("0071", "to 0071 for 71 minutes", "to a peer for 71 minutes"),
        ("12", "for 12 minutes", "for 12 minutes"),
    ],
)
def test_a_student_id_counts_as_a_name(student_id, text, expected):
    al = Child(name="Al", student_id=student_id)
    assert replace_names(text, [al]) == expected
    assert not NameFinder([], own=[al], strangers=[al]).find(text)


def test_nicknames_are_found_and_placed():
    text = "ask teddy or Big T"
    finds = find_names(text, [child("Theo", "Teddy, Big T,")])
    assert [text[find.start : find.end] for find in finds] == ["teddy", "Big T"]


@pytest.mark.parametrize("nicknames", ["Teddy/Bear", "Teddy or Bear", "Teddy & Bear"])
def test_nicknames_need_no_commas_between_them(nicknames):
    assert replace_names("to Bear, Teddy", [child("Theo", nicknames)]) == "to a peer, a peer"


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=20), st.sampled_from(["Zoë", "ZOE", "zoe's"]), st.text(max_size=20))
def test_no_name_survives_whatever_surrounds_it(before, name, after):
    children = [child("Zoë")]
    cleaned = replace_names(f"{before} {name} {after}", children)
    assert "peer" in cleaned
    assert find_names(cleaned, children) == []


def test_a_shared_name_is_the_childs_own_only_where_an_adult_writes_about_them():
    check = NameCheck(NameFinder(peers=[child("Sam Ortiz")], own=[child("Sam Lee")]))
    assert check.clean("Sam helped Sam Ortiz", about_child=True) == "Sam helped a peer"
    assert check.clean("then Sam hit Sam Lee") == "then a peer hit Sam Lee"


def test_a_namesake_in_another_group_leaves_the_childs_own_name_alone():
    finder = NameFinder(peers=[], own=[child("Sam")], strangers=[child("Sam Ortiz")])
    assert [find.text for find in finder.find("Sam met Sam Ortiz")] == ["Sam Ortiz"]


def test_a_decision_stays_with_its_own_find():
    finder = NameFinder([child("Theo")])
    first = NameCheck(finder)
    first.clean("She read about Theo the cat")
    check = NameCheck(finder, overruled=[first.findings[0].key])
    assert check.clean("Theo left. She read about Theo the cat") == (
        "A peer left. She read about Theo the cat"
    )


def test_a_spelling_can_be_kept_everywhere():
    finder = NameFinder([child("Will")])
    first = NameCheck(finder)
    first.clean("She saw Good Will Hunting")
    check = NameCheck(finder, overruled=[first.findings[0].spelling_key])
    assert check.clean("Will she see Free Will or WILL?") == "Will she see Free Will or [?]?"


@pytest.mark.parametrize(
    ("name", "text", "pointed_out"),
    [
        ("Will", "We will do breathing", ["will"]),
        ("Hope Green", "she hopes for green", ["hopes", "green"]),
        ("Will", "Will continue. I WILL", ["Will", "WILL"]),
        ("Ana Little", "Little by little", ["Little", "little"]),
        ("Wei He", "He was sad, and he's here", ["He", "he"]),
        ("May", "May hurt herself. IEP on May 5", ["May", "May"]),
        ("April", "Dad left in April", ["April"]),
        ("Chance", "had a chance", ["chance"]),
        ("Hope", "i hope he comes", ["hope"]),
        ("Don", "I don't", []),
        ("Can", "I can’t", []),
        ("Priya", "Pria, Priyah, Pirya and preya", ["Pria", "Priyah", "Pirya", "preya"]),
        ("Kathy", "with Cathy", ["Cathy"]),
        ("Theo", "They saw them. The Teo, Thea and theeo", ["Teo", "Thea", "theeo"]),
        ("James", "Games have names", []),
        ("Priya", "Rivya", []),
    ],
)
def test_a_doubt_is_blanked_until_it_is_decided(name, text, pointed_out):
    check = NameCheck(NameFinder([child(name)]))
    assert check.clean(text).count("[?]") == len(pointed_out)
    assert [finding.text for finding in check.findings] == pointed_out
    keys = check.undecided

    check.decisions = dict.fromkeys(keys, False)
    assert check.clean(text) == text
    check.decisions = dict.fromkeys(keys, True)
    assert check.clean(text).lower().count("a peer") == len(pointed_out)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Leo", "i get mad when leo kicks me", "i get mad when a peer kicks me"),
        ("Hope Green", "and hope laughs", "and a peer laughs"),
        ("Ángel", "con angel", "con a peer"),
        ("Lily", "it is lilys", "it is a peer’s"),
        ("Will", "Will kicked me. I hit Will", "A peer kicked me. I hit a peer"),
        ("Will", "it is will's", "it is a peer's"),
        ("Jo Park", "Park won", "A peer won"),
    ],
)
def test_a_name_that_is_also_a_word_is_replaced_unasked(name, text, expected):
    assert NameCheck(NameFinder([child(name)])).clean(text) == expected


def test_a_text_for_everybody_keeps_its_everyday_words():
    check = NameCheck(NameFinder([child("Hope"), child("Will"), child("Leo")]))
    cleaned = check.clean("Will you come? We hope you will, with Hope and leo.", general=True)
    assert cleaned == "Will you come? We hope you will, with a peer and a peer."
    cleaned = check.clean("Hope you are well. Will brings the snack.", general=True)
    assert cleaned == "Hope you are well. A peer brings the snack."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Maria Lopez (mother)", "Maria Lopez (mother)"),
        ("Maria’s mother", "A peer’s mother"),
        ("Ana, mother of Maria", "Ana, mother of a peer"),
    ],
)
def test_whoever_gave_consent_is_no_peer(text, expected):
    check = NameCheck(NameFinder([child("Maria"), child("Luis Lopez")]))
    assert check.clean(text, names_an_adult=True) == expected
