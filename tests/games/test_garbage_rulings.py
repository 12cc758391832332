"""One test for each ruling and option of Garbage, in the order of docs/rules.md."""

from collections import Counter

import pytest

from games.contract import QuestionDue
from games.registry import GAMES
from tests.games.boards import steps_of
from tests.games.positions import Table, garbage, spaces


def test_seat_zero_starts():
    assert Table.dealt("garbage", 3).turn == 0


@pytest.mark.parametrize(("players", "pack"), [(4, 104), (5, 208), (8, 208)])
def test_five_to_eight_players_use_two_packs(players, pack):
    assert len(Table.dealt("garbage", players).state.deck) == pack - 10 * players


@pytest.mark.parametrize(
    ("card", "fits"), [("G", False), (1, False), (4, False), (2, True), (3, True), ("W", True)]
)
def test_the_top_discard_may_be_taken_only_if_it_could_be_placed(card, fits):
    table = garbage(f"""
        discard: 3 {card}
        seat 0: 1 W [9]
        seat 1: [9] [9]
        """)
    assert ("take" in table.legal) == fits


def test_a_card_that_fits_a_face_down_space_must_be_played():
    table = garbage("""
        held: 1
        seat 0: [9] [9]
        seat 1: [9] [9]
        """)
    assert table.legal == {"place-0"}


def test_replacing_a_wild_is_optional():
    table = garbage("""
        held: 1
        seat 0: W [9]
        seat 1: [9] [9]
        """)
    assert table.legal == {"place-0", "discard"}


@pytest.mark.parametrize("picked_up", [1, "W"])
def test_after_filling_the_last_space_the_card_picked_up_is_discarded(picked_up):
    table = garbage(f"""
        held: 2
        seat 0: W [{picked_up}]
        seat 1: [9] [9]
        """)
    assert table.play("place-1").legal == {"discard"}


def test_drawing_from_an_empty_deck_shuffles_all_discards_but_the_top_one():
    table = garbage("""
        deck: -
        discard: 3 4 5 6 G
        seat 0: [9] [9]
        seat 1: [9] [9]
        """).play("draw")
    assert table.state.discard == ("G",)
    assert sorted([*table.state.deck, table.state.held]) == [3, 4, 5, 6]


def test_a_one_card_layout_wins_also_in_the_last_turns_of_another_players_round():
    table = garbage("""
        held: 1
        seat 0: 1 2 <won
        seat 1: [9] <turn
        seat 2: [9]
        """)
    assert table.play("place-0").state.winners == (1,)
    assert table.asked == [(1, None), (2, None), (0, None)]


@pytest.mark.parametrize(
    ("card", "places"), [(1, [0]), (2, [0, 1]), (5, [0, 1, 2]), (9, [1, 2]), (10, [2])]
)
def test_the_first_number_may_go_wherever_its_run_stays_within_one_to_ten(card, places):
    table = garbage(
        f"""
        held: {card}
        seat 0: [G] [G] [G] <open
        seat 1: [9] [9] <open
        """,
        any_run=True,
    )
    assert table.legal == {f"place-{place}" for place in places}


def test_the_first_number_fixes_the_run_also_onto_a_wild():
    table = garbage(
        """
        held: 7
        seat 0: [G] W [G] <open
        seat 1: [9] [9] <open
        """,
        any_run=True,
    )
    assert table.play("place-1").state.starts == (6, None)


def test_a_first_number_that_fits_only_onto_a_wild_may_be_discarded():
    table = garbage(
        """
        held: 1
        seat 0: W [G] <open
        seat 1: [9] [9] <open
        """,
        any_run=True,
    )
    assert table.legal == {"place-0", "discard"}


def test_wilds_fix_no_run():
    table = garbage(
        """
        held: W
        seat 0: [G] [G] <open
        seat 1: [9] [9] <open
        """,
        any_run=True,
    )
    assert table.play("place-1").state.starts == (None, None)


def test_runs_are_open_even_at_size_ten_and_again_in_each_round():
    assert Table.dealt("garbage", 2, any_run=True).state.starts == (None, None)
    assert Table.dealt("garbage", 2).state.starts == (1, 1)
    table = garbage(
        """
        held: G
        seat 0: 3 [G] <from3
        seat 1: 7 8 <from7 <won
        """,
        any_run=True,
    )
    assert table.play("discard").state.starts == (None, None)


# Options


def test_size_sets_the_first_layout():
    assert list(map(len, Table.dealt("garbage", 2, size=3).state.layouts)) == [3, 3]


@pytest.mark.parametrize(
    ("ask", "held", "asked"),
    [
        ("round-end", "G", [(1, None), (2, None), (0, None)]),
        ("garbage-card", "G", [(0, "G")]),
        ("garbage-card", 7, []),
        ("every-turn", 7, [(0, 7)]),
        ("never", "G", []),
    ],
)
def test_ask_says_who_gets_a_question_at_the_discard_that_ends_a_round(ask, held, asked):
    table = garbage(
        f"""
        held: {held}
        seat 0: [9] [9]
        seat 1: 1 2 <won
        seat 2: [9] [9]
        """,
        ask=ask,
    )
    assert table.play("discard").asked == asked


def test_round_end_asks_nothing_during_a_round():
    table = garbage("""
        held: G
        seat 0: [9] [9]
        seat 1: [9] [9]
        """)
    assert table.play("discard").asked == []


# Sitting out, skipping and latecomers


def test_a_seat_that_sits_out_keeps_its_cards_and_is_passed_over():
    table = garbage("""
        seat 0: [9] [9]
        seat 1: 1 [5]
        seat 2: [9] [9]
        """).sit_out(1)
    assert (table.play("draw", "discard").turn, table.state.layouts[1]) == (2, spaces("1 [5]"))
    assert table.come_back(1).skip().skip().turn == 1


@pytest.mark.parametrize("leave", [Table.skip, lambda table: table.sit_out(0)])
def test_a_skipped_player_discards_even_a_card_that_fits_and_gets_no_question(leave):
    table = leave(
        garbage(
            """
        held: 1
        seat 0: [9] [9]
        seat 1: [9] [9]
        """,
            ask="every-turn",
        )
    )
    assert (table.state.discard, table.state.held, table.turn, table.asked) == ((1,), None, 1, [])


def test_while_every_seat_sits_out_nothing_moves():
    table = garbage("""
        seat 0: [9] [9]
        seat 1: 1 2 <won <out
        """).sit_out(0)
    assert (table.turn, table.legal, table.state.round) == (None, set(), 1)
    assert (table.come_back(0).turn, table.state.round) == (0, 2)


def test_a_seat_that_sits_out_is_still_dealt_and_shrinks_if_it_filled_its_layout():
    table = garbage("""
        seat 0: [9] [9]
        seat 1: 1 [9] <out
        seat 2: 1 2 3 4 <won <out
        """).skip()
    assert [len(layout) for layout in table.state.layouts] == [2, 2, 3]
    assert table.state.out == {1, 2}


def test_the_round_ends_when_play_passes_a_winner_who_sits_out_and_the_next_seat_starts():
    table = garbage("""
        held: G
        seat 0: [9] [9]
        seat 1: 1 2 <won <out
        seat 2: [9] [9]
        """).play("discard")
    assert (table.state.round, table.turn) == (2, 2)
    assert table.asked == [(2, None), (0, None)]


def test_a_new_deck_takes_in_the_face_down_cards_of_seats_that_sit_out():
    table = garbage("""
        deck: -
        discard: G G G G G G G G
        seat 0: [7] [8]
        seat 1: [1] 2 [1] [1] [1] <out
        """).play("draw")
    away = table.state.layouts[1]
    face_down = [space.card for space in away if not space.up]
    assert table.state.layouts[0] == spaces("[7] [8]")
    assert (away[1], len(face_down)) == ((2, True), 4)
    assert Counter([*table.state.deck, table.state.held, *face_down]) == {"G": 7, 1: 4}
    assert "G" in face_down


def test_a_latecomer_is_dealt_in_at_the_next_round_with_its_largest_layout():
    table = garbage("""
        seat 0: 1 2 3 4 5 <won
        seat 1: [9] [9] <turn
        """).add_player()
    assert table.state.layouts[2] == ()
    assert [len(layout) for layout in table.skip().state.layouts] == [4, 2, 4]


def test_the_second_pack_comes_only_when_a_fifth_seat_is_dealt_in():
    table = garbage("""
        deck: G
        seat 0: [9]
        seat 1: 1 2 <won
        seat 2: [9]
        seat 3: [9]
        """).add_player()
    assert table.state.deck == ("G",)
    assert len(table.skip().state.deck) == 208 - 5


def test_the_round_ends_at_once_when_only_waiting_latecomers_are_playing():
    table = garbage("""
        seat 0: 1 [9]
        seat 1: [9] [9] [9] <out
        seat 2: -
        """).sit_out(0)
    assert (table.turn, [len(layout) for layout in table.state.layouts]) == (2, [2, 3, 3])


def test_with_one_round_all_who_filled_their_layout_win_and_everybody_is_asked():
    game, shared = GAMES["garbage"], 0
    for seed in range(40):
        steps = steps_of(game, 4, {"size": 4, "one_round": True}, seed)
        last = steps[-1].state
        full = [seat for seat, spaces in enumerate(last.layouts) if all(s.up for s in spaces)]
        asked = [event.seat for event in steps[-1].events if isinstance(event, QuestionDue)]
        assert (last.round, list(last.winners)) == (1, full)
        assert (asked[0], sorted(asked)) == (last.round_winner, [0, 1, 2, 3])
        shared += len(full) > 1
    assert shared
