"""One test for each printed rule and each ruling of Royal Rage, in the order of docs/rules.md."""

from collections import Counter

import pytest

from tests.games.positions import Table, cards, royal_rage

# Printed rules


def test_each_player_is_dealt_a_stash_of_ten_and_the_rest_is_the_deal_pile():
    state = Table.dealt("royal-rage", 3).state
    assert [len(stash) for stash in state.stashes] == [10, 10, 10]
    assert len(state.deal) == 100 - 30 - 3


def test_only_the_top_of_the_stash_can_be_played():
    table = royal_rage("""
        seat 0: 1 5 | 9 | 9 | 9
        seat 1: 9 | - | - | -
        """)
    assert table.legal == {"end"}


def test_a_turn_starts_with_one_new_card_on_each_of_three_hand_piles():
    table = royal_rage("""
        deal: W 4 3 2
        seat 0: 9 | 9 | 9 | 9
        seat 1: 9 | 7 | - | 5 6
        """).play("end")
    assert table.state.hands[1] == ((7, 2), (3,), (5, 6, 4))
    assert table.state.deal == ("W",)


def test_a_covered_card_cannot_be_played():
    table = royal_rage("""
        seat 0: 9 | 1 5 | W 5 | 5
        seat 1: 9 | - | - | -
        """)
    assert table.legal == {"end"}


def test_a_one_or_a_wild_starts_a_stack_on_any_free_place():
    table = royal_rage("""
        stacks: 1 2 | - | 1 2 | -
        seat 0: 9 1 | W | 2 | 9
        seat 1: 9 | - | - | -
        """)
    assert table.legal == {"stash-1", "stash-3", "hand0-0", "hand0-1", "hand0-2", "hand0-3"}


def test_there_are_at_most_four_stacks():
    table = royal_rage("""
        stacks: 1 | 1 | 1 | 1
        seat 0: 1 | 1 | 1 | 1
        seat 1: 9 | - | - | -
        """)
    assert table.legal == {"end"}


def test_the_next_number_continues_a_stack_and_a_wild_counts_as_its_place():
    table = royal_rage("""
        stacks: 1 W | W | - | -
        seat 0: 9 3 | 2 | 4 | 9
        seat 1: 9 | - | - | -
        """)
    assert table.legal == {"stash-0", "hand0-1"}
    assert table.play("stash-0").state.stacks[0] == (1, "W", 3)


def test_a_stack_of_nine_is_shuffled_into_the_deal_pile_and_frees_its_place():
    table = royal_rage("""
        deal: 5
        stacks: 1 2 3 W 5 6 7 8 | 1 | 1 | 1
        seat 0: 7 | 9 | 1 | 7
        seat 1: 9 | - | - | -
        """).play("hand0-0")
    in_order = cards("5 1 2 3 W 5 6 7 8 9")
    assert Counter(table.state.deal) == Counter(in_order)
    assert table.state.deal != in_order
    assert table.legal == {"hand1-0"}


def test_the_turn_ends_only_when_nothing_more_can_be_played():
    table = royal_rage("""
        seat 0: 9 | 1 | 2 | 9
        seat 1: 9 | - | - | -
        """)
    assert "end" not in table.legal
    assert table.play("hand0-0").legal == {"hand1-0"}
    assert table.play("hand1-0").legal == {"end"}
    assert table.turn == 0


def test_the_question_is_on_the_last_card_played():
    table = royal_rage("""
        seat 0: 9 | 1 | W | 9
        seat 1: 9 | - | - | -
        """)
    assert table.play("hand0-0", "hand1-0").asked == []
    assert table.play("end").asked == [(0, "W")]


def test_no_card_played_no_question():
    table = royal_rage("""
        seat 0: 9 | 1 | 9 | 9
        seat 1: 9 | - | - | -
        """).play("hand0-0", "end")
    assert table.play("end").asked == []


def test_play_passes_to_the_right():
    table = royal_rage("""
        seat 0: 9 | - | - | -
        seat 1: 9 | - | - | -
        seat 2: 9 | - | - | -
        """)
    assert [table.play("end").turn for _ in range(3)] == [2, 1, 0]


def test_the_first_to_empty_their_stash_wins_whatever_is_in_their_hand():
    table = royal_rage("""
        seat 0: 9 | - | - | -
        seat 1: 1 | 2 | W | 9 <turn
        """).play("stash-0")
    assert (table.state.winners, table.turn, table.legal) == ((1,), None, set())


# Rulings


@pytest.mark.parametrize(("players", "sets"), [(2, 10), (4, 10), (5, 12), (8, 18)])
def test_the_pack_grows_by_two_sets_and_two_wilds_for_each_player_beyond_four(players, sets):
    state = Table.dealt("royal-rage", players).state
    pack = Counter(sum((*state.stashes, *state.hands[0]), state.deal))
    assert pack == dict.fromkeys(cards("1 2 3 4 5 6 7 8 9 W"), sets)


def test_an_uncovered_card_can_be_played_in_the_same_turn():
    table = royal_rage("""
        seat 0: 9 | 2 1 | 9 | 9
        seat 1: 9 | - | - | -
        """)
    assert table.play("hand0-3").legal == {"hand0-3"}


def test_seat_zero_starts():
    table = Table.dealt("royal-rage", 3)
    assert table.turn == 0
    assert [sum(map(len, hand)) for hand in table.state.hands] == [3, 0, 0]


def test_the_winner_answers_the_question_on_the_winning_card():
    table = royal_rage("""
        seat 0: W | - | - | -
        seat 1: 9 | - | - | -
        """)
    assert table.play("stash-2").asked == [(0, "W")]


def test_a_short_deal_pile_takes_back_the_covered_hand_cards_of_all_seats():
    table = royal_rage("""
        deal: 1 1
        seat 0: 8 8 | 2 2 9 | 9 | 9
        seat 1: 8 8 | 3 7 | 3 7 | -
        """).play("end")
    first, second, third = table.state.hands[1]
    assert table.state.hands[0] == ((9,), (9,), (9,))
    assert (first[:-1], second[:-1], third[:-1]) == ((7,), (7,), ())
    assert sorted([*table.state.deal, first[-1], second[-1], third[-1]]) == [1, 1, 2, 2, 3, 3]


def test_three_cards_in_the_deal_pile_are_enough():
    table = royal_rage("""
        deal: 1 1 1
        seat 0: 8 | 2 2 9 | 9 | 9
        seat 1: 8 | - | - | -
        """).play("end")
    assert (table.state.deal, table.state.hands[0][0]) == ((), (2, 2, 9))


def test_with_no_playable_card_the_smallest_stash_wins_and_a_tie_is_shared():
    table = royal_rage("""
        deal: 9 9 9
        seat 0: 1 W 9 | 9 | 9 | 9
        seat 1: 1 9 | 5 | - | -
        seat 2: W 9 | - | - | -
        """)
    assert table.play("end").state.winners == (1, 2)


@pytest.mark.parametrize(
    ("deal", "seat"),
    [("1 9 9 9", "9|9|-|-"), ("9 9 9", "1|9|-|-"), ("9 9 9", "9|W|-|-"), ("9 9 9", "9|1 9|-|-")],
    ids=["deal pile", "top of a stash", "showing in a hand", "covered in a hand"],
)
def test_one_playable_card_keeps_the_game_going(deal, seat):
    table = royal_rage(f"""
        deal: {deal}
        seat 0: 9 | 9 | 9 | 9
        seat 1: {seat}
        """)
    assert table.play("end").turn == 1


# Options


def test_stash_sets_the_cards_in_each_stash():
    assert list(map(len, Table.dealt("royal-rage", 2, stash=3).state.stashes)) == [3, 3]


def test_may_stop_lets_a_player_save_a_wild():
    table = royal_rage(
        """
        seat 0: 9 | W | 9 | 9
        seat 1: 9 | - | - | -
        """,
        may_stop=True,
    )
    assert table.play("end").state.hands[0][0] == ("W",)


def test_every_turn_asks_a_player_who_played_nothing_on_the_top_of_their_stash():
    table = royal_rage(
        """
        seat 0: 5 7 | 9 | 9 | 9
        seat 1: - | - | - | -
        seat 2: 9 | - | - | - <out
        """,
        ask="every-turn",
        team=True,
    )
    assert table.play("end").asked == [(0, 7)]
    assert table.play("end").asked == [(1, None)]


def test_never_asks_nothing_even_on_the_winning_card():
    table = royal_rage(
        """
        seat 0: 9 | 1 | 9 | 9
        seat 1: 2 | - | - | -
        """,
        ask="never",
    )
    assert table.play("hand0-0", "end").asked == []
    assert table.play("stash-0").asked == []


def test_a_team_plays_on_from_the_hand_until_every_stash_is_empty():
    table = royal_rage(
        """
        seat 0: 1 | 2 | 9 | 9
        seat 1: 3 | - | - | -
        """,
        team=True,
    )
    assert table.play("stash-0").legal == {"hand0-0"}
    assert table.play("hand0-0", "end", "stash-0").state.winners == (0, 1)
    assert table.asked == [(1, 3)]


def test_a_team_wins_together_when_no_card_could_be_played():
    table = royal_rage(
        """
        deal: 9 9 9
        seat 0: 9 9 9 | - | - | -
        seat 1: 9 | - | - | -
        """,
        team=True,
    )
    assert table.play("end").state.winners == (0, 1)


def test_a_team_does_not_wait_for_the_stash_of_a_seat_that_sits_out():
    table = royal_rage(
        """
        seat 0: - | 9 | 9 | 9
        seat 1: 9 | - | - | -
        """,
        team=True,
    )
    assert table.sit_out(1).state.winners == (0, 1)


# Sitting out, skipping and latecomers


def test_a_seat_that_sits_out_keeps_its_cards_is_dealt_nothing_and_is_passed_over():
    table = royal_rage("""
        seat 0: 9 | 9 | 9 | 9
        seat 1: 9 | - | - | -
        seat 2: 7 | 5 | - | -
        """)
    assert table.sit_out(2).play("end").turn == 1
    assert (table.state.stashes[2], table.state.hands[2]) == ((7,), ((5,), (), ()))
    assert table.come_back(2).play("end", "end").turn == 2


@pytest.mark.parametrize("leave", [Table.skip, lambda table: table.sit_out(0)])
def test_a_skipped_turn_ends_at_once_with_no_question_and_played_cards_stay(leave):
    table = royal_rage("""
        seat 0: 9 | 1 | 2 | 9
        seat 1: 9 | - | - | -
        """).play("hand0-0")
    leave(table)
    assert (table.turn, table.asked, table.state.stacks[0]) == (1, [], (1,))
    assert table.play("end").asked == []


def test_while_every_seat_sits_out_nothing_moves():
    table = royal_rage(
        """
        deal: 9 9 9 9
        seat 0: 1 | 9 | 9 | 9
        seat 1: 1 | - | - | - <out
        """,
        team=True,
    ).sit_out(0)
    assert (table.turn, table.legal, table.state.winners) == (None, set(), ())
    assert len(table.state.deal) == 4
    assert table.come_back(1).turn == 1
    assert table.state.hands[1] == ((9,), (9,), (9,))


def test_covered_cards_of_a_seat_that_sits_out_are_shuffled_back_too():
    table = royal_rage("""
        deal: -
        seat 0: 9 | - | - | -
        seat 1: 9 | 1 1 1 8 | - | - <out
        """).play("end")
    assert table.state.hands == (((1,), (1,), (1,)), ((8,), (), ()))


def test_the_test_for_no_playable_card_follows_a_skip_and_ignores_seats_that_sit_out():
    table = royal_rage("""
        deal: 9 9 9
        seat 0: 9 | 9 | 9 | 9
        seat 1: 9 1 | W | - | - <out
        """)
    assert table.skip().state.winners == (0,)


def test_a_latecomer_takes_the_next_seat_and_gets_a_full_stash_at_once():
    table = Table.dealt("royal-rage", 3, stash=6).add_player()
    assert (len(table.state.stashes[3]), len(table.state.deal)) == (6, 100 - 24 - 3)
    assert table.skip().turn == 3


def test_a_fifth_seat_first_adds_two_sets_and_two_wilds():
    table = Table.dealt("royal-rage", 4)
    before = Counter(table.state.deal)
    state = table.add_player().state
    added = Counter(state.deal + state.stashes[4]) - before
    assert added == dict.fromkeys(cards("1 2 3 4 5 6 7 8 9 W"), 2)


def test_a_latecomer_is_dealt_covered_cards_when_the_deal_pile_has_too_few():
    table = royal_rage(
        """
        deal: 1
        seat 0: 9 | 2 9 | 9 | 9
        seat 1: 9 | 3 9 | - | -
        """,
        stash=3,
    ).add_player()
    assert sorted(table.state.stashes[2]) == [1, 2, 3]


# Taps and suggestions


def test_only_a_wild_with_different_numbers_to_be_has_to_be_picked_up():
    table = royal_rage("""
        seat 0: 9 W | 1 | W | 9
        seat 1: 9 | - | - | -
        """)
    assert table.game.pickable(table.state) == set()
    assert table.game.pickable(table.play("hand0-0").state) == {"stash", "hand1"}


def test_the_suggestion_builds_toward_the_stash():
    table = royal_rage("""
        stacks: 1 | 1 2 3 4 | - | -
        seat 0: 9 6 | W | 9 | 9
        seat 1: 9 | - | - | -
        """)
    assert table.game.suggest(table.state) == "hand0-1"
