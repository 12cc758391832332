"""Whether a row of a class list is a child whom the adult has already."""

import pytest

from sessions.roster.class_lists.matching import Matcher
from sessions.roster.class_lists.reader import Listed
from sessions.roster.models import Child, Group
from tests.factories import GroupFactory
from tests.paperwork.pages import dom
from tests.roster.test_class_lists import NEW, READ, ticks

HEADED = "Student #,Name,Grade,Teacher\n"
QUILL = HEADED + "1,Ana Garcia,2,Quill\n2,Linh Tran,2,Quill\n3,Pax Lind,2,Quill"
ROY = HEADED + "1,Luis Garcia,4,Roy\n2,Ivy Park,4,Roy\n3,Pax Moreau,4,Roy"
# A known child's name, legal name and ID; the row's; and what the page does.
CASES = [
    ("Ana|Ana Garcia|1", "Ana|Ana Garcia|1", "joins"),
    ("José|José D'Souza|0412", "Jose|JOSE D’SOUZA|412", "joins"),
    ("Ana|Ana Garcia|1", "Ana|Ana M. Garcia|1", "joins"),
    ("Ana|Ana Maria Garcia|1", "Ana|Ana M Garcia|1", "joins"),
    ("Linh|Linh Tran|1", "Tran|Tran Linh|1", "joins"),
    ("Bobby|Robert Lee|1", "Bobby|Bobby Lee Jr.|1", "joins"),
    ("Maya||4411", "Maya|Maya Lopez|4411", "joins"),
    ("Maya||001", "Maya|Maya|001", "asks"),
    ("Ana|Ana Garcia|102", "Ana|Ana G.|102", "asks"),
    ("Maya||1", "Maya|Maya Lopez|1", "asks"),
    ("Maya|Maya|1", "Maya|Maya|1", "asks"),
    ("Ana|Ana Garcia|4411", "Luis|Luis Garcia|4411", "asks"),
    ("Ana|Ana Garcia|4411", "Ana|Ana Park|4411", "asks"),
    ("Ana|Ana Maria Garcia|1", "Ana|Ana Sofia Garcia|1", "asks"),
    ("Linh|Linh Tran|4411", "Linh|Linh Tran|", "asks"),
    ("Linh|Linh Tran|", "Linh|Linh Tran|", "asks"),
    ("Linh|Linh Tran|2", "Linh|Linh Tran|4411", "asks"),
    ("Tran, Linh||", "Linh|Linh Tran|4411", "asks"),
    ("Maya L.||", "Maya|Maya Lopez|4411", "asks"),
    ("Maya||7", "Maya|Maya Lopez|4411", "nothing"),
    ("Linh|Linh Tran|", "Linh|Linh Pham|", "nothing"),
    ("Ana|Ana Garcia|", "Luis|Luis Garcia|", "nothing"),
    ("🦊||", "Ana|Ana Garcia|", "nothing"),
]


@pytest.fixture
def me(client_of, owner):
    return client_of(owner)


def read(client, rows):
    """The adult has chosen the numbers on the list as IDs."""
    columns = {"student_id": 0, "full": 1, "grade": 2, "teacher": 3}
    return client.post(READ, {"pasted": rows} | {f"column-{f}": at for f, at in columns.items()})


def make(client, name, rows):
    client.post(NEW, {"name": name, "children": ticks(read(client, rows))})
    return Group.objects.get(name=name)


def as_mine(page):
    """Return each row's value with the first known child chosen."""
    return dom(page).xpath("//select[@aria-label]/option[2]/@value")


def as_mine_and_updated(page):
    """Return what the page's script sends once each row is said to be the known child."""
    return {
        "children": as_mine(page),
        "changes": dom(page).xpath("//input[@name='changes']/@value"),
    }


def facts(group):
    return [(c.legal_name, c.student_id, c.grade, c.teacher) for c in group.current_children()]


def test_an_id_joins_only_where_the_names_agree(owner):
    GroupFactory(owner=owner, children=["Known"])
    outcomes = []
    for known, row, _ in CASES:
        Child.objects.update(**dict(zip(Listed._fields, known.split("|"), strict=False)))
        matches = Matcher(owner).matches(Listed(*row.split("|")))
        found = ["joins" if match.is_certain else "asks" for match in matches]
        outcomes.append((known, row, *(found or ["nothing"])))

    assert outcomes == CASES


def test_two_numbered_lists_stay_two_sets_of_children(me):
    first = make(me, "Owls", QUILL)
    before = facts(first)
    assert read(me, ROY).text.count("Who is this?") == 3

    second = make(me, "Larks", ROY)

    assert facts(first) == before
    assert facts(second)[0] == ("Luis Garcia", "1", "4", "Roy")
    assert make(me, "Wrens", ROY).current_children() == second.current_children()
    assert Child.objects.count() == 6


def test_a_row_without_an_id_is_asked_about_and_can_be_the_known_child(me):
    linh = make(me, "Owls", QUILL).current_children()[1]
    page = me.post(READ, {"pasted": "Name,Grade\nLinh Tran,3"})

    me.post(NEW, {"name": "Larks", **as_mine_and_updated(page)})

    assert "Your Linh Tran, ID 2, grade 2, Quill, in Owls" in page.text
    assert Group.objects.get(name="Larks").current_children() == [linh]
    assert facts(Group.objects.get(name="Larks")) == [("Linh Tran", "2", "3", "Quill")]


def test_a_page_from_before_the_children_were_added_comes_back(me):
    left_open = ticks(read(me, QUILL))
    first = make(me, "Owls", QUILL)

    told = me.post(NEW, {"name": "Larks", "children": left_open})
    me.post(NEW, {"name": "Larks", "children": ticks(told)})

    assert "changed while this page was open" in told.text
    assert Group.objects.get(name="Larks").current_children() == first.current_children()


def test_two_rows_cannot_be_one_child(me):
    make(me, "Owls", QUILL)
    page = me.post(READ, {"pasted": "ID,Name\n70,Linh Tran\n71,Linh Tran"})

    told = me.post(NEW, {"name": "Larks", "children": as_mine(page)})

    assert "Only one row can be your Linh." in told.text
    assert ticks(told) == as_mine(page)


def test_a_colleagues_child_is_neither_offered_nor_joined(me, client_of, outsider):
    theirs = make(client_of(outsider), "Owls", QUILL)
    their_ticks = ticks(read(client_of(outsider), QUILL))

    assert as_mine(read(me, QUILL)) == []
    told = me.post(NEW, {"name": "Larks", "children": their_ticks})
    me.post(NEW, {"name": "Larks", "children": ticks(told)})

    mine = Group.objects.get(name="Larks").current_children()
    assert set(mine).isdisjoint(theirs.current_children())
