import html
import re

import pytest
from django.apps import apps
from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile

from sessions.roster.models import Child, Group
from tests.factories import GroupFactory, SessionFactory
from tests.queries import count_queries

NEW, READ = "/groups/class-list/", "/groups/class-list/read/"
EXPORT = (
    "ID,First,Last,Grade,Teacher,Lunch\n041,Juno,Adeyemi,3,Quill,Reduced\n042,Pax,Lind,4,Roy,Paid"
)


def ticks(page):
    return [html.unescape(v) for v in re.findall(r'name="children"\s+value="([^"]*)"', page.text)]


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


def test_a_known_id_is_the_same_child_but_a_strangers_is_not(client_of, owner, outsider, group):
    Child.objects.filter(name="Maya").update(student_id="41", grade="2")
    GroupFactory(owner=outsider, children=["Secret"])
    Child.objects.filter(name="Secret").update(student_id="042")
    client, owls = client_of(owner), GroupFactory(owner=owner)

    page = client.post(READ, {"pasted": EXPORT})
    for _twice in range(2):
        client.post(f"/groups/{owls.pk}/class-list/", {"children": ticks(page)})

    assert page.text.count('class="chip') == page.text.count("under another name") == 1
    assert "Secret" not in page.text
    maya, pax = owls.current_children()
    assert (maya, maya.name, maya.grade) == (group.current_children()[0], "Maya", "3")
    assert (pax.name, pax.memberships.count()) == ("Pax", 1)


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
    Child.objects.filter(pk=maya.pk).update(student_id="4411", consent="given")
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


def test_a_child_who_was_typed_in_is_not_doubled_without_a_word(client_of, owner, outsider, group):
    pasted = {"pasted": "ID,Name\n41,Maya Lopez\n42,Juno Adeyemi"}

    assert client_of(owner).post(READ, pasted).text.count("would add a second") == 1
    assert "would add a second" not in client_of(outsider).post(READ, pasted).text
