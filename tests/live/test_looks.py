"""Everybody has a picture of their own, and the end of a game grades nobody."""

import re
from pathlib import Path

import pytest

from questions.cards import Card
from questions.emoji import known_emoji
from sessions.roster.avatars import AVATARS, LOOK_OF, LOOKS, group_looks
from sessions.roster.models import Child, Group, Membership
from sessions.roster.stays import join
from tests.factories import GroupFactory
from tests.games.positions import royal_rage
from tests.live.rooms import Running, children_named

ROCKET = LOOK_OF["🚀"]


def looks(running):
    room = running.room
    return {room.name_of(seat): seat.look for seat in room.seats}


def test_the_style_sheet_draws_the_pictures_that_are_named_and_old_tablets_have_them():
    styles = (Path(__file__).parents[2] / "static/css/base.css").read_text(encoding="utf-8")
    drawn = re.findall(r'\.look-(\d+) { --picture: "(.+?)"', styles)
    assert {picture: int(look) for look, picture in drawn} == LOOK_OF
    assert len(LOOK_OF) == len(AVATARS)
    assert all(map(known_emoji, LOOK_OF))


def test_a_picked_picture_stays_from_week_to_week_and_so_does_a_given_one(group):
    first = Running(group)
    assert first.seat("Theo").do("look", look=ROCKET)["ok"]
    last_week = looks(first)
    first.end()

    second = Running(group, children=children_named(group, "Theo", "Imani"))
    second.seat("Theo")
    assert looks(second) == {"Theo": ROCKET, "Imani": last_week["Imani"]}
    assert f"look-{ROCKET}" in second.deal().console.html


def test_a_child_who_has_not_picked_keeps_the_picture_from_joining(group):
    running = Running(group)
    tablet = running.knock()
    [picture] = (picture for picture in LOOK_OF if picture in tablet.html)
    running.console.do("let-in", device=tablet.identity.device_id, seat=running.seat_pk("Maya"))
    assert Child.objects.get(name="Maya").avatar == picture
    assert f"hero look-{LOOK_OF[picture]}" in tablet.html


def test_a_picture_that_a_child_has_been_shown_outlasts_a_tablets(group):
    first = Running(group)
    last_week = looks(first)
    first.end()
    second = Running(group)
    assert "Your picture" not in second.knock().html
    second.seat("Maya")
    assert looks(second) == last_week


def test_a_tablet_that_joins_during_play_changes_no_picture(running):
    before = [seat.look for seat in running.room.seats]
    running.seat("Maya")
    assert [seat.look for seat in running.room.seats] == before


def test_a_child_who_taps_their_name_keeps_the_picture_beside_it(class_of):
    running = Running(class_of(9))
    tablet, seat, look = running.knock(), running.seat_pk("Kid3"), looks(running)["Kid3"]
    assert tablet.do("claim", seat=seat)["ok"]
    assert f"hero look-{look}" in tablet.html
    running.console.do("let-in", device=tablet.identity.device_id, seat=seat)
    assert f"hero look-{look}" in tablet.html


def test_a_pick_in_one_group_takes_nobodys_picture_in_another(group, owner):
    other = GroupFactory(owner=owner, children=["Ava", "Ben", "Cora", "Dev", "Eli"])
    join(other, Child.objects.get(name="Maya"))
    there = Running(other)
    before = looks(there)
    there.end()

    here = Running(group)
    assert here.seat("Maya").do("look", look=before["Eli"])["ok"]
    join(other, Child.objects.create(name="Finn", avatar=AVATARS[before["Ava"]][0]))

    after = looks(Running(other))
    assert after.pop("Finn") not in before.values()
    assert (after, looks(here)["Maya"]) == (before, before["Eli"])


def test_an_absent_childs_picture_stays_whatever_the_others_do(group):
    Child.objects.filter(name="Maya").update(avatar=AVATARS[2][0])  # That of Imani's place.
    first = Running(group)
    imani = looks(first)["Imani"]
    first.end()
    second = Running(group, children=children_named(group, "Maya", "Theo"))
    assert second.seat("Maya").do("look", look=ROCKET)["ok"]
    second.end()
    Membership.objects.filter(child__name="Theo").delete()
    assert looks(Running(group)) == {"Maya": ROCKET, "Imani": imani}


@pytest.mark.parametrize("whose", ["Theo", "Imani", "Ms. Reyes"])
def test_nobody_takes_the_picture_of_another_even_one_who_is_absent(group, whose):
    Child.objects.filter(name="Imani").update(avatar="🚀")
    running = Running(group, children=children_named(group, "Maya", "Theo"), adult_plays=True)
    reply = running.seat("Maya").do("look", look=looks(running).get(whose, ROCKET))
    assert "Somebody else has that picture" in reply["message"]


def test_a_class_has_no_two_alike_though_all_picked_the_same_elsewhere(class_of):
    group = class_of(30)
    Child.objects.update(avatar="🚀")
    running = Running(group, adult_plays=True)
    assert len(set(looks(running).values())) == 31
    assert Child.objects.exclude(avatar="🚀").count() == 0


def test_a_group_with_more_members_than_pictures_still_gives_each_one():
    given = group_looks([Membership(child=Child(pk=pk)) for pk in range(100)])
    assert len(given) == 100
    assert set(given.values()) == set(LOOKS)


def parts_on(screen):
    found = re.findall(
        r'<b dir="auto">(.*?)</b>\s*(?:<small>(.*?)</small>)?', screen.html, re.DOTALL
    )
    return {name: words.strip() for name, words in found}


def test_the_end_names_everybody_and_says_nothing_of_their_answers(owner):
    running = Running(
        GroupFactory(owner=owner, children=["Maya", "Theo", "Imani", "Luis"]), "circle"
    )
    running.deal()
    for way in ("said", "type", "pass"):
        name = running.play_until("question")
        running.seat(name).do(way, response=max(running.room.responses), answer="My secret")
        running.console.do("go-on")
    running.console.do("end-game")
    assert parts_on(running.seat("Maya")) == dict.fromkeys(("Maya", "Theo", "Imani", "Luis"), "")
    assert "secret" not in running.table_screen().html


def test_the_winners_screen_is_not_like_the_others(group):
    position = royal_rage("""
        deal: 9 9 9 9 9 9
        seat0: 1 | 9 | 9 | 9
        seat1: 8 | - | - | -
        seat2: 8 | - | - | -
    """)
    running = Running(group).deal().lay_out(position).play("stash-0")
    running.play_until("over")
    assert "You did it" in running.seat("Maya").html
    assert "You did it" not in running.seat("Theo").html
    assert parts_on(running.seat("Theo")) == {"Maya": "Finished first", "Theo": "", "Imani": ""}


@pytest.mark.parametrize(("band", "says_it"), [("6-8", True), ("12-14", False)])
def test_the_oldest_have_no_grown_up(group, band, says_it):
    Group.objects.update(age_band=band)
    running = Running(group)
    maya, shared, seen = running.seat("Maya"), running.table_screen(), []
    for step in ("agreements", "check-in"):
        running.console.do("step", step=step)
        seen.append(shared.html)
    maya.do("said", response=running.deal().ask("Maya"))
    seen.append(maya.html)
    maya.do("break", on=True)
    assert {"grown-up" in html for html in [*seen, maya.html]} == {says_it}
    assert maya.screen.frame["oldest"] is not says_it


@pytest.mark.parametrize("model", [Group, Child])
def test_only_the_screen_that_answers_reads_a_question_unasked(group, model):
    running = Running(group, cards=[Card("What helps?")]).deal()
    screens = running.seat("Maya"), running.seat("Theo"), running.table_screen()

    def reading_for(name):
        running.ask(name)
        reading = ["data-reads-itself" in screen.html for screen in screens]
        running.console.do("go-on")
        return reading

    assert reading_for("Maya") == [False, False, False]
    model.objects.update(read_aloud=True)
    running.gate.rooms.clear()
    assert reading_for("Maya") == [True, False, False]
    assert reading_for("Imani") == [False, False, True]


def test_a_pick_that_was_taken_does_not_follow_when_it_comes_free(group):
    first = Running(group)
    before = looks(first)
    first.end()
    Child.objects.filter(name="Theo").update(avatar=AVATARS[before["Maya"]][0])
    second = Running(group, children=children_named(group, "Maya", "Imani"))
    assert second.seat("Maya").do("look", look=ROCKET)["ok"]
    second.end()
    assert looks(Running(group)) == before | {"Maya": ROCKET}
