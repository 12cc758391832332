"""One test for each printed rule of Garbage, in the order of docs/rules.md."""

from collections import Counter

from games.contract import RoundEnded
from tests.games.positions import Table, garbage, spaces


def test_the_pack_is_eight_sets_sixteen_garbage_cards_and_eight_wilds():
    state = Table.dealt("garbage", 4).state
    pack = Counter([*state.deck, *(space.card for layout in state.layouts for space in layout)])
    assert pack == {**dict.fromkeys(range(1, 11), 8), "G": 16, "W": 8}


def test_each_player_is_dealt_ten_cards_face_down():
    layouts = Table.dealt("garbage", 2).state.layouts
    assert [[space.up for space in layout] for layout in layouts] == [[False] * 10] * 2


def test_the_discard_pile_starts_empty():
    table = Table.dealt("garbage", 2)
    assert (table.state.discard, table.legal) == ((), {"draw"})


def test_a_turn_starts_with_the_top_of_the_deck_or_of_the_discard_pile():
    drawing = """
        deck: 5 1
        discard: G 2
        seat 0: [9] [9]
        seat 1: [9] [9]
        """
    assert garbage(drawing).legal == {"draw", "take"}
    assert garbage(drawing).play("draw").state.held == 1
    assert garbage(drawing).play("take").state.held == 2


def test_a_number_goes_into_its_own_space_and_the_card_there_is_picked_up():
    table = garbage("""
        held: 2
        seat 0: [9] [3] [7]
        seat 1: [9] [9]
        """)
    assert table.legal == {"place-1"}
    assert table.play("place-1", "place-2").state.layouts[0] == spaces("[9] 2 3")
    assert table.state.held == 7


def test_a_card_that_cannot_be_played_is_discarded_and_the_turn_ends():
    table = garbage("""
        held: 2
        seat 0: [9] 2
        seat 1: [9] [9]
        """)
    assert table.legal == {"discard"}
    assert (table.play("discard").state.discard, table.state.held, table.turn) == ((2,), None, 1)


def test_a_garbage_card_cannot_be_played():
    table = garbage("""
        held: G
        seat 0: [9] W
        seat 1: [9] [9]
        """)
    assert table.legal == {"discard"}


def test_a_wild_goes_into_any_face_down_space():
    table = garbage("""
        held: W
        seat 0: [9] 2 W [9]
        seat 1: [9] [9]
        """)
    assert table.legal == {"place-0", "place-3"}


def test_the_real_number_may_replace_a_wild_which_is_placed_again():
    table = garbage("""
        held: 1
        seat 0: W [9] [9]
        seat 1: [9] [9]
        """).play("place-0")
    assert (table.state.held, table.legal) == ("W", {"place-1", "place-2"})


def test_play_passes_clockwise():
    table = garbage("""
        seat 0: [9] [9]
        seat 1: [9] [9]
        seat 2: [9] [9]
        """)
    assert [table.play("draw", "discard").turn for _ in range(3)] == [1, 2, 0]


def test_the_first_to_fill_every_space_wins_the_round_and_the_others_get_one_more_turn():
    table = garbage("""
        held: 2
        seat 0: [9] [9]
        seat 1: 1 [9] <turn
        seat 2: [9] [9]
        """).play("place-1", "discard")
    assert (table.state.round_winner, table.turn) == (1, 2)
    assert (table.play("draw", "discard").turn, table.state.round) == (0, 1)
    assert table.play("draw", "discard").state.round == 2


def test_all_is_dealt_again_with_one_card_fewer_for_each_player_who_filled_every_space():
    table = garbage("""
        held: 3
        discard: G
        seat 0: 1 2 [9]
        seat 1: 1 2 3 W <won
        seat 2: 1 [9] [9]
        """).play("place-2", "discard")
    state = table.state
    assert [len(layout) for layout in state.layouts] == [2, 3, 3]
    assert not any(space.up for layout in state.layouts for space in layout)
    assert (len(state.deck), state.discard, state.round_winner) == (96, (), None)


def test_a_round_reports_the_table_as_it_was_left():
    table = garbage("""
        held: G
        seat 0: 1 [9]
        seat 1: 1 2 <won
        """).play("discard")
    (ended,) = (event for event in table.events if isinstance(event, RoundEnded))
    assert ended.last.layouts == (spaces("1 [9]"), spaces("1 2"))


def test_a_number_beyond_a_players_own_layout_cannot_be_played():
    table = garbage("""
        held: 3
        seat 0: [9] [9]
        seat 1: [9] [9] [9]
        """)
    assert table.legal == {"discard"}


def test_the_rounds_winner_starts_the_next_round():
    table = garbage("""
        held: G
        seat 0: [9] [9]
        seat 1: [9] [9] <turn
        seat 2: 1 2 <won
        """)
    assert (table.play("discard").turn, table.state.round) == (2, 2)


def test_the_first_to_fill_a_layout_of_one_card_wins_the_game():
    table = garbage("""
        held: W
        seat 0: [9] [9]
        seat 1: [9] <turn
        """).play("place-0")
    assert (table.state.winners, table.turn, table.legal) == ((1,), None, set())


def test_in_the_variant_a_player_may_go_for_any_run():
    table = garbage(
        """
        held: 6
        seat 0: [1] 5 [4] <from4
        seat 1: [9] [9] <open
        """,
        any_run=True,
    )
    assert table.play("place-2").legal == {"place-0"}
    assert table.play("place-0").state.round_winner == 0
