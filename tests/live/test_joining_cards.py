"""Printed cards: what one opens, and replacing one."""

import re

import pytest
from django.utils import timezone

from sessions.live.models import Device
from sessions.live.screens.templates import qr_code
from sessions.roster.models import Group
from tests.live.rooms import Running
from tests.live.test_class import words
from tests.live.wire import knock, knock_in_process, request

NO_LONGER = "no longer work"


def member(group, name):
    return group.memberships.get(child__name=name)


def card_page(group, name):
    return f"/groups/{group.pk}/joining-cards/{member(group, name).child_id}/"


def test_a_printed_card_only_asks_and_never_takes_a_seat(server, group):
    running = Running(group).deal()
    maya = running.seat("Maya")

    link = knock(server, card=member(group, "Maya").card_key)["link"]
    knock(server, card=member(group, "Theo").card_key)

    page = request(server, link, page=True)["page"]["body"]
    assert ('data-phase="waiting"' in page, "Maya" in page) == (True, False)
    knocks = running.keep_knocking().console.regions["knocks"]
    assert "Maya (has a tablet already)" in words(knocks)
    assert "Let Theo in" in words(knocks)
    thief = Device.objects.get(claim=running.seat_pk("Maya"))
    running.console.do("let-all-in", pairs=f"{thief.pk}:{thief.claim}")
    assert maya.phase == "play"


def test_a_card_that_is_forged_or_has_no_session_gets_one_sentence(group, client):
    mayas, theos = (member(group, name).card_key for name in ("Maya", "Theo"))
    answers = [knock_in_process(client, card=mayas)]
    Running(group)
    group.memberships.filter(card_key=theos).update(left_at=timezone.now())

    for card in mayas[:-1], "", "\0", "\ud83d", None, [mayas], theos:
        answers.append(knock_in_process(client, card=card))

    assert all("does not work right now" in answer["message"] for answer in answers)
    assert not Device.objects.exists()


def test_each_child_gets_a_card_with_its_key_in_the_fragment(group, owner, client_of, settings):
    settings.STAFF_OVER_HTTP = True
    path = f"/groups/{group.pk}/joining-cards/"
    page = client_of(owner).get(path, headers={"host": "laptop.test"}).text

    names = re.findall(r'<b dir="auto">(\w+)</b>', page)
    assert names == [child.name for child in group.current_children()]
    for name in names:
        assert qr_code(f"http://laptop.test/join/#card={member(group, name).card_key}") in page


def test_a_lost_card_is_replaced_once_and_the_others_stay(server, group, colleague, client_of):
    Running(group)
    lost, theos = (member(group, name).card_key for name in ("Maya", "Theo"))
    client, page = client_of(colleague), card_page(group, "Maya")
    assert lost in client.get(page).text

    assert "Print this new one" in client.post(page, {"card": lost}, follow=True).text
    new = member(group, "Maya").card_key
    assert "replaced already" in client.post(page, {"card": lost}, follow=True).text

    works = ["link" in knock(server, card=card) for card in (lost, new, theos)]
    assert works == [False, True, True]


def test_a_child_who_left_has_no_card_to_replace(group, owner, client_of):
    page = card_page(group, "Maya")
    group.memberships.filter(child__name="Maya").update(left_at=timezone.now())
    assert client_of(owner).get(page).status_code == 404


@pytest.mark.parametrize("method", ["get", "post"], ids=["prints new ones", "uses none"])
def test_a_group_from_before_says_to_print_new_cards_until_that_is_seen_to(
    group, owner, client_of, method
):
    client, page = client_of(owner), f"/groups/{group.pk}/"
    assert NO_LONGER not in client.get(page).text
    Group.objects.update(may_have_old_cards=True)
    assert NO_LONGER in client.get(page).text

    getattr(client, method)(f"{page}joining-cards/")

    assert NO_LONGER not in client.get(page).text
