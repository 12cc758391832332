import html
import re

import pytest
from django.apps import apps
from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile

from sessions.roster.models import Child, Group
from tests.factories import GroupFactory, SessionFactory
from tests.paperwork.pages import dom
from tests.queries import count_queries

NEW, READ = "/groups/class-list/", "/groups/class-list/read/"
EXPORT = (
    "ID,First,Last,Grade,Teacher,Lunch\n041,Juno,Adeyemi,3,Quill,Reduced\n042,Pax,Lind,4,Roy,Paid"
)


def ticks(page):
    return [html.unescape(v) for v in re.findall(r'name="children"\s+value="([^"]*)"', page.text)]


def words(page):
    """Return the text of a page, or of the part that htmx asks for."""
    return " ".join(dom(page).text_content().split())


def changes(page):
    """Return the values of the changes that start checked."""
    return dom(page).xpath("//input[@name='changes'][@checked]/@value")


def test_only_five_facts_of_the_ticked_rows_are_stored(client_of, owner):
    client = client_of(owner)
    page = client.post(READ, {"file": SimpleUploadedFile("list.csv", EXPORT.encode())})
    client.post(NEW, {"name": "Owls", "age_band": "6-8", "children": ticks(page)[:1]})

    [child] = Group.objects.get(age_band="6-8").current_children()
    facts = child.name, child.legal_name, child.student_id, child.grade, child.teacher
    assert facts == ("Juno", "Juno Adeyemi", "041", "3", "Quill")
    rows = [row for model in apps.get_models() for row in model.objects.all()]
    stored = serializers.serialize("json", rows) + str(dict(client.session))
    assert "Reduced" not in stored + page.text
    assert '"Pax' not in stored


def test_a_list_without_headings_asks_for_its_columns(client_of, owner):
    client, pasted = client_of(owner), {"pasted": "41\tRiverton\tJuno\tAdeyemi\tIEP"}
    page = client.post(READ, pasted)
    assert "Which column holds the name?" in page.text
    assert ticks(page) == []

    page = client.post(READ, pasted | {"column-full": "", "column-first": 2, "column-last": 3})
    assert ticks(page) == ['["Juno", "Juno Adeyemi", "", "", ""]']


def test_the_page_names_the_id_column_and_takes_another(client_of, owner):
    client, pasted = client_of(owner), {"pasted": "Student #,Name\n1,Juno\n2,Pax"}
    guessed = client.post(READ, pasted)
    chosen = client.post(READ, pasted | {"column-full": 1, "column-student_id": 0})

    assert "No column is read as the student ID" in words(guessed)
    assert "“Student #” looks like places on a list" in words(guessed)
    assert "The student ID is from the column Student #" in words(chosen)
    assert ticks(chosen)[0] == '["Juno", "Juno", "1", "", ""]'


def test_a_refused_form_keeps_its_ticks(client_of, owner):
    page = client_of(owner).post(NEW, {"name": " ", "children": ['["Juno", "", "", "", ""]']})

    assert ticks(page) == ['["Juno", "", "", "", ""]']
    assert not Child.objects.exists()


@pytest.mark.parametrize(
    "tick", ["", "7", "[1]", '[""]', f'["{"x" * 61}"]', '["a"' + ',""' * 6 + "]"]
)
def test_a_garbled_tick_is_refused(client_of, owner, tick):
    assert "could not be read" in client_of(owner).post(NEW, {"name": "O", "children": tick}).text


def test_the_children_page_lists_my_caseload_once_each(client_of, owner, outsider, group):
    maya = group.current_children()[0]
    Child.objects.filter(pk=maya.pk).update(student_id="4411")
    maya.memberships.update(consent="given")
    theirs = GroupFactory(owner=outsider, name="Grief", children=["Secret"])
    owls = GroupFactory(owner=owner, name="Owls")
    for each in (theirs, owls):
        each.memberships.create(child=maya)
    for each in (group, theirs, owls):
        SessionFactory(group=each)
    client = client_of(owner)

    page = client.get("/children/")

    rows = [
        (child.name, len(places), seen["total"]) for child, places, seen in page.context["rows"]
    ]
    assert rows == [("Imani", 1, 30), ("Maya", 2, 60), ("Theo", 1, 30)]
    assert "Grief" not in page.text
    for query in ("q=4411", "q=máya+owls", "consent=given"):
        assert list(client.get(f"/children/?{query}").context["page"]) == [maya]


def test_the_children_page_makes_no_more_queries_for_more_children(client_of, owner, group):
    client = client_of(owner)
    client.get("/children/")
    before = count_queries(client, "/children/")
    SessionFactory(group=GroupFactory(owner=owner, children="ABCDEF"))
    assert count_queries(client, "/children/") == before


@pytest.mark.parametrize("query", ["D’Andre", "d'andre", "dandre", "O’Neil, D'Andre", "oneil,d"])
def test_the_children_page_finds_a_name_however_it_is_punctuated(client_of, owner, group, query):
    Child.objects.filter(name="Theo").update(name="D'Andre", legal_name="D'Andre O’Neil")

    found = client_of(owner).get("/children/", {"q": query}).context["page"]

    assert [child.name for child in found] == ["D'Andre"]
