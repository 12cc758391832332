import lxml.html
import pytest

from sessions.records.models import Rating
from sessions.roster.stays import leave
from sessions.staff.models import Access
from tests.factories import with_long_names
from tests.ratings.given import give, referrals, stored, three_items
from tests.safeforms.pages import filled

pytestmark = with_long_names


@pytest.fixture
def items(group):
    return three_items(group)


@pytest.fixture
def grid(client_of, owner, group):
    """Opens a grid, and gives a function that sends it with {(name, item): value}."""

    def opened(rater="teacher", by=owner):
        browser, address = client_of(by), f"/groups/{group.pk}/ratings/{rater}/before/"
        page, ids = browser.get(address), {c.name: c.pk for c in group.current_children()}

        def send(cells):
            typed = {f"child{ids[name]}-item{item.pk}": v for (name, item), v in cells.items()}
            return browser.post(address, filled(page, next(iter(typed)), **typed))

        return send

    return opened


def test_ratings_are_entered_corrected_and_cleared(grid, items):
    calm, waits, _ = items
    grid()({("Marguerite", calm): "2", ("Marguerite", waits): " 3 ", ("Thelonious", calm): "5"})
    grid()({("Marguerite", calm): "4", ("Thelonious", calm): ""})

    assert stored() == {("Marguerite", "Stays calm"): 4, ("Marguerite", "Waits"): 3}


@pytest.mark.parametrize("bad", ["0", "6", "2.5", "often", "9" * 5000])
def test_a_bad_box_is_named_and_the_others_are_kept_on_the_page(bad, grid, items):
    page = grid()({("Marguerite", items[0]): "4", ("Thelonious", items[0]): bad})

    assert page.text.count("Enter a whole number from 1 to 5.") == 1
    assert 'value="4"' in page.text
    assert stored() == {}


def test_a_count_of_none_is_not_an_empty_box(grid, group):
    item = referrals(group)
    grid("count")({("Marguerite", item): "0", ("Thelonious", item): "12"})
    grid("count")({("Immaculata", item): "1"})

    assert sorted(stored("count").values()) == [0, 1, 12]


def test_a_stale_grid_wipes_nothing_that_came_since(grid, items, colleague):
    mine = grid()
    grid(by=colleague)({("Thelonious", items[0]): "5"})

    page = mine({("Marguerite", items[0]): "2"})

    assert "changed to “5”" in page.text
    page.client.post(page.wsgi_request.path, filled(page, next(iter(page.context["form"].fields))))
    assert stored() == {("Marguerite", "Stays calm"): 2, ("Thelonious", "Stays calm"): 5}


def test_a_correction_keeps_the_words_that_were_rated(grid, items):
    calm = items[0]
    give(items, "teacher", Marguerite="2--")
    calm.text, calm.more_is_better = "Loses their calm", False
    calm.save()

    grid()({("Marguerite", calm): "3", ("Thelonious", calm): "1"})

    assert stored() == {("Marguerite", "Stays calm"): 3, ("Thelonious", "Loses their calm"): 1}
    assert Rating.objects.get(value=3).as_rated.more_is_better


def test_a_child_who_left_stays_only_where_they_have_ratings(client_of, owner, group, items):
    give(items, "teacher", Thelonious="123")
    leave(group.memberships.get(child__name="Thelonious"))
    browser = client_of(owner)

    assert "Thelonious" in browser.get(f"/groups/{group.pk}/ratings/teacher/before/").text
    assert "Thelonious" not in browser.get(f"/groups/{group.pk}/ratings/teacher/after/").text
    assert Access.objects.filter(what="ratings", group_id=group.pk).count() == 3 + 2


def test_each_sheet_is_in_its_childs_language_and_names_nobody_else(client_of, owner, group, items):
    maya = group.current_children()[0]
    maya.language, items[1].text, group.name = "es", "Plays with Thelonious", "Immaculata’s group"
    maya.legal_name = "Marguerite Ortiz"
    for changed in (maya, items[1], group):
        changed.save()

    page = client_of(owner).get(f"/groups/{group.pk}/ratings/parent/before/sheets/")

    hers, theos, _ = (
        s.text_content() for s in lxml.html.fromstring(page.text).find_class("rating-sheet")
    )
    assert all(
        words in hers for words in ("Marguerite Ortiz", "Se calma", "A veces", "with a peer")
    )
    assert "Thelonious" not in hers
    assert "Immaculata" not in hers
    assert "Stays calm" in theos
    assert Access.objects.filter(kind="exported").count() == 3


def test_a_family_that_declined_gets_no_sheet(client_of, owner, group, items):
    maya = group.current_children()[0]
    maya.memberships.update(consent="declined")

    page = client_of(owner).get(f"/groups/{group.pk}/ratings/parent/before/sheets/").text

    assert "Marguerite" not in page
    assert "1 left out" in page


@pytest.mark.parametrize("end", ["nurse/before/", "teacher/during/", "count/before/sheets/"])
def test_there_are_no_other_raters_or_moments(end, client_of, owner, group):
    assert client_of(owner).get(f"/groups/{group.pk}/ratings/{end}").status_code == 404


def test_one_childs_grid_shows_and_touches_no_other(client_of, owner, group, items):
    browser, maya = client_of(owner), group.current_children()[0]
    address, box = (
        f"/groups/{group.pk}/ratings/child/before/?child=",
        f"child{maya.pk}-item{items[1].pk}",
    )
    page = browser.get(f"{address}{maya.pk}")
    give(items, "child", Thelonious="5--")

    browser.post(f"{address}{maya.pk}", filled(page, box, **{box: "2"}))

    assert "Thelonious" not in page.text
    assert stored("child") == {("Marguerite", "Waits"): 2, ("Thelonious", "Stays calm"): 5}
    assert browser.get(f"{address}nobody").status_code == 404
