"""Breaks, latecomers, tables and tablets."""

import pytest

from sessions.live.models import MAX_TABLES
from sessions.live.screens.render import Gone
from sessions.records.models import Attendance
from sessions.roster.stays import leave
from tests.factories import ChildFactory, GroupFactory
from tests.live.rooms import Running, children_named


def attendance(name):
    return Attendance.objects.get(child__name=name)


def move_to(running, name, number):
    table = next(t.row.pk for t in running.room.tables.values() if t.row.number == number)
    return running.console.do("change-table", seat=running.seat_pk(name), table=table)


def test_a_break_opens_a_calm_screen_tells_the_adult_and_skips_turns_until_they_return(running):
    imani = running.seat("Imani")

    imani.do("break", on=True)
    running.console.do("skip-turn")

    assert (imani.phase, running.on_turn()) == ("break", "Theo")
    assert "asks for a break" in running.console.html
    imani.do("break", on=False)
    assert (imani.phase, running.players()) == ("play", ["Maya", "Theo", "Imani"])


def test_other_tablets_cannot_tell_a_break_from_any_other_absence(running):
    others, theo = [running.seat("Maya"), running.table_screen()], running.seat_pk("Theo")
    running.seat("Theo").do("break", on=True)
    during_the_break = [other.html for other in others]

    for away in ("out", "left"):
        assert running.console.do("away", seat=theo, away=away)["ok"]
        assert [other.html for other in others] == during_the_break


def test_a_break_on_turn_ends_the_turn_without_a_question(running):
    running.play("stash-0").seat("Maya").do("break", on=True)
    assert (running.on_turn(), running.statuses()) == ("Imani", [])
    assert running.state()["stacks"][0] == [1]


def test_a_break_during_their_question_withdraws_it(running):
    running.take_turn()
    running.seat("Maya").do("break", on=True)
    assert (running.console.phase, running.statuses()) == ("play", [("Maya", "withdrawn")])


def test_nothing_moves_while_everybody_sits_out_and_the_first_back_plays(running):
    for name in ("Maya", "Theo", "Imani"):
        running.seat(name).do("break", on=True)
    assert not running.console.do("skip-turn")["ok"]

    running.seat("Maya").do("break", on=False)

    assert running.on_turn() == "Maya"


def test_a_child_cannot_overrule_the_adult_who_sat_them_out(running):
    running.console.do("away", seat=running.seat_pk("Theo"), away="out")
    assert not running.seat("Theo").do("break", on=False)["ok"]


def test_leaving_early_is_recorded_once_and_coming_back_takes_it_away(running):
    theo = running.seat_pk("Theo")
    running.console.do("away", seat=theo, away="left")
    left = attendance("Theo")

    running.console.do("away", seat=theo, away="left")
    assert (left.status, left.left_at) == ("left-early", attendance("Theo").left_at)

    running.console.do("away", seat=theo, away="")
    assert (attendance("Theo").status, attendance("Theo").left_at) == ("present", None)


@pytest.mark.parametrize("game", ["royal-rage", "garbage"])
def test_a_latecomer_is_dealt_in_once_and_recorded_as_late(group, game):
    running = Running(group, game, children=children_named(group, "Maya", "Imani")).deal()
    (theo,) = children_named(group, "Theo")

    assert [running.console.do("add-child", child=theo.pk)["ok"] for _ in range(2)] == [True, False]

    assert running.players() == ["Maya", "Imani", "Theo"]
    assert attendance("Theo").status == "late"
    assert running.seat("Theo").phase == "play"


def test_a_new_child_with_a_name_that_is_taken_is_a_second_child(running, group):
    assert running.console.do("add-child", name=" Maya ")["ok"]
    assert running.players() == ["Maya (1)", "Theo", "Imani", "Maya (2)"]
    assert len(group.current_children()) == 4


@pytest.mark.parametrize("how", ["absent", "left today", "left the group"])
def test_typing_a_members_name_deals_them_in_and_makes_no_second_record(group, how):
    (theo,) = children_named(group, "Theo")
    if how == "left the group":
        leave(theo.memberships.get())
    present = ["Maya", "Imani", *["Theo"] * (how == "left today")]
    running = Running(group, children=children_named(group, *present)).deal()
    if how == "left today":
        running.console.do("away", seat=running.seat_pk("Theo"), away="left")

    assert "already" in running.console.do("add-child", name=" theo ")["message"]

    assert sorted(running.players()) == ["Imani", "Maya", "Theo"]
    assert group.memberships.count() == len(group.current_children()) == 3
    assert theo.attendance.get().status in ("present", "late")


@pytest.mark.parametrize("name", ["Sam", "Park, Sam", "Sammy"])
def test_a_name_that_may_be_an_absent_members_is_asked_about(owner, name):
    group = GroupFactory(owner=owner, children=["Maya", "Theo", "Sam", "Sam"])
    for sam in children_named(group, "Sam"):
        sam.nicknames = "Sammy"
        sam.save()
    running = Running(group, children=children_named(group, "Maya", "Theo")).deal()

    assert "“Sam (1)” or “Sam (2)”" in running.console.do("add-child", name=name)["message"]
    assert running.console.do("add-child", name="Sam (2)")["ok"]
    assert group.memberships.count() == 4
    assert running.console.do("add-child", name=name, different="on")["ok"]
    assert group.memberships.count() == 5


@pytest.mark.parametrize("name", ["", "\0 \t", "\u200b", "\x07", "x" * 61])
def test_an_unusable_name_is_explained(running, group, name):
    assert "name" in running.console.do("add-child", name=name)["message"]
    assert len(group.current_children()) == 3


def test_a_child_of_another_group_cannot_be_seated(running):
    assert not running.console.do("add-child", child=ChildFactory().pk)["ok"]


def test_a_ninth_player_is_refused_and_leaves_no_trace(class_of):
    group = class_of(8)
    running = Running(group).deal()

    assert "Add a table" in running.console.do("add-child", name="Nina")["message"]
    assert (len(group.current_children()), Attendance.objects.count()) == (8, 8)


def test_a_latecomer_is_not_sent_to_a_game_whose_places_are_all_taken(class_of):
    running = Running(class_of(8)).deal()
    running.console.do("add-table")
    for n in range(5):
        move_to(running, f"Kid{n}", 2)

    assert running.console.do("add-child", name="Nina")["ok"]
    assert "Nina" in running.seating()[1]


def test_the_adult_can_join_in_later(running):
    assert [running.console.do("play-along")["ok"] for _ in range(2)] == [True, False]
    assert running.players()[-1] == "Ms. Reyes"


@pytest.mark.parametrize(
    ("size", "tables"), [(8, [8]), (9, [5, 4]), (28, [5, 5, 5, 5, 4, 4]), (64, [8] * 8)]
)
def test_a_class_is_split_evenly_and_several_tables_go_on_by_themselves(class_of, size, tables):
    running = Running(class_of(size)).deal()

    assert [len(table.play.players) for table in running.room.tables.values()] == tables
    assert running.room.row.self_paced == (len(tables) > 1)
    assert running.console.html.count("data-version=") >= len(tables)


def test_a_child_who_changes_table_keeps_their_tablet_and_their_cards(class_of):
    running = Running(class_of(4), tables=2).deal()
    tablet = running.seat("Kid2")

    move_to(running, "Kid2", 2)
    assert (running.players(1), running.players(2)) == (
        ["Kid0", "(Kid2)"],
        ["Kid1", "Kid3", "Kid2"],
    )
    assert tablet.marks["table"] == running.table_screen(2).marks["table"]

    move_to(running, "Kid2", 1)
    assert (running.players(1), running.players(2)) == (
        ["Kid0", "Kid2"],
        ["Kid1", "Kid3", "(Kid2)"],
    )


def test_there_are_at_most_eight_tables_and_they_stay_in_order(running):
    for _ in range(MAX_TABLES - 1):
        assert running.console.do("add-table")["ok"]
    assert "at most 8" in running.console.do("add-table")["message"]

    running.console.do("remove-table", table=list(running.room.tables)[2])
    running.console.do("add-table")

    assert [table.row.number for table in running.room.tables.values()] == list(range(1, 9))


def test_only_an_empty_table_can_be_removed_and_its_answers_can_still_be_completed(running):
    response, first, screen = running.take_turn(), running.table.row.pk, running.table_screen()
    running.console.do("add-table")
    assert "Move everybody" in running.console.do("remove-table", table=first)["message"]
    for name in ("Maya", "Theo", "Imani"):
        move_to(running, name, 2)

    assert running.console.do("remove-table", table=first)["ok"]

    assert isinstance(screen.screen, Gone)
    assert running.console.do("said", response=response)["ok"]
    assert running.console.do("again")["ok"]


def test_a_waiting_tablet_sees_no_name_and_no_card(running):
    running.take_turn()
    html = running.knock().html
    assert not any(word in html for word in ("Maya", "Theo", "Tuesday", "Reyes", "What helps"))


def test_moving_a_seat_to_another_tablet_kills_the_old_link(running):
    old, new = running.seat("Maya"), running.knock()
    move = old.message_for({"do": "move", "move": "stash-0"})

    running.console.do("let-in", device=new.identity.device_id, seat=running.seat_pk("Maya"))

    assert isinstance(old.screen, Gone)
    assert not running.gate.act(old.identity, move).reply["ok"]
    assert new.tap(move)["ok"]


def test_a_tablet_that_is_in_cannot_be_given_another_childs_seat(running):
    device = running.seat("Maya").identity.device_id
    assert not running.console.do("let-in", device=device, seat=running.seat_pk("Theo"))["ok"]


def test_a_console_cannot_reach_into_another_session(running, class_of):
    other = Running(class_of(2)).deal()
    response, tablet = other.ask("Kid0"), other.seat("Kid0")
    other.console.do("flag")
    before = other.console.screen

    for name, details in {
        "said": {"response": response},
        "jot": {"response": response, "text": "Hi"},
        "away": {"seat": other.seat_pk("Kid0"), "away": "out"},
        "remove-device": {"device": tablet.identity.device_id},
        "end-game": {"table": other.table.row.pk, "version": other.table.row.version},
        "concern-words": {"concern": max(other.room.concerns), "text": "Hi"},
    }.items():
        assert not running.console.do(name, **details)["ok"]
    assert other.console.screen == before


@pytest.mark.parametrize(
    ("options", "is_promised"), [({"one_round": True}, False), ({"size": 1}, False), ({}, True)]
)
def test_a_latecomer_to_garbage_is_promised_only_a_round_that_will_come(
    group, options, is_promised
):
    running = Running(group, "garbage", options).deal()
    assert running.console.do("add-child", name="Dev")["ok"]
    for screen in (running.seat("Dev"), running.table_screen(), running.console):
        assert ("next round" in screen.regions["stage"]) is is_promised
    assert ("You can watch" in running.seat("Dev").html) is not is_promised
    assert ("Dev</bdi> has no cards" in running.console.html) is not is_promised

    assert running.console.do("new-game", game="garbage")["ok"]
    assert "You can watch" not in running.seat("Dev").html
    assert "has no cards" not in running.console.html


def test_a_child_who_sits_out_is_told_so_on_their_own_tablet(running):
    screens = running.seat("Theo"), running.seat("Maya"), running.table_screen()
    for away, told in (("out", [True, False, False]), ("", [False] * 3)):
        running.console.do("away", seat=running.seat_pk("Theo"), away=away)
        assert ["You are sitting out" in screen.html for screen in screens] == told
