"""Ratings are a child's records like any other."""

import pytest

from sessions.groups.erasure.erasing import erase_child
from sessions.groups.services import hand_over, remove_child, remove_unused
from sessions.records.models import ItemAsRated, Rating
from tests.factories import GroupFactory, SessionFactory
from tests.ratings.given import give, referrals, stored, three_items


@pytest.fixture
def items(group):
    items = three_items(group)
    items[1].text = "Plays with Theo"
    items[1].save()
    give(items, "teacher", Maya="214 4--", Theo="333")
    give([referrals(group)], "count", Maya="7")
    return items


@pytest.mark.parametrize("paper", ["export", "records-request"])
def test_a_childs_papers_have_their_ratings_as_they_were(paper, client_of, owner, group, items):
    SessionFactory(group=group)
    items[0].text = "Something else"
    items[0].save()

    page = client_of(owner).get(f"/children/{group.current_children()[0].pk}/{paper}/")

    text = page.context["export"].text()
    assert "Before: Stays calm (2 of 5, not often; more is better; entered by an adult" in text
    assert "After: Stays calm (4 of 5" in text
    assert "Before: Referrals (7; less is better" in text
    assert "Plays with a peer" in text
    assert not any(other in text for other in ("Theo", "3 of 5", "Something else"))


def test_a_colleagues_group_keeps_its_ratings_to_itself(client_of, outsider, owner, group, items):
    maya = group.current_children()[0]
    GroupFactory(owner=outsider).memberships.create(child=maya)

    for page in ("", "export/", "records-request/"):
        assert "Stays calm" in client_of(owner).get(f"/children/{maya.pk}/{page}").text
        assert "Stays calm" not in client_of(outsider).get(f"/children/{maya.pk}/{page}").text


def test_erasing_takes_a_childs_ratings_and_their_name_from_the_items(
    owner, outsider, group, items
):
    theo = group.current_children()[1]
    GroupFactory(owner=outsider).memberships.create(child=theo)

    erase_child(theo, owner)

    assert {name for name, _ in stored()} == {"Maya"}
    assert stored()["Maya", "Plays with a peer"] == 1
    assert not group.rating_items.filter(text__contains="Theo").exists()


def test_erasing_a_groups_only_child_leaves_nothing(owner):
    alone = GroupFactory(owner=owner, children=["Juno"])
    give(three_items(alone), "parent", Juno="123 345")

    erase_child(alone.current_children()[0], owner)

    assert not Rating.objects.exists()
    assert not ItemAsRated.objects.exists()


def test_ratings_from_before_the_first_session_are_not_dropped_with_a_child_or_a_group(
    group, items
):
    before = stored()

    remove_child(group.memberships.get(child__name="Theo"), group.owner)

    assert not remove_unused(group)
    assert stored() == before


def test_ratings_go_with_a_group_that_is_handed_over(client_of, owner, outsider, group, items):
    Rating.objects.all().delete()
    give(items, "teacher", Maya="214 444", Theo="333 444", Imani="333 444")
    hand_over(group, outsider, by=owner, stay_on=False)

    address = f"/groups/{group.pk}/results/"
    assert "Stays calm" in client_of(outsider).get(address).text
    assert client_of(owner).get(address).status_code == 404
