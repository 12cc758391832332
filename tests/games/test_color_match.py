import pytest

from games.color_match.rules import PACK
from games.contract import CardMoved, QuestionDue
from games.registry import GAMES

GAME = GAMES["color-match"]


def position(*hands, pile="red-5", deck="blue-1 green-2", color=None, **options):
    return GAME.setup(len(hands), options, 0)._replace(
        hands=tuple(tuple(hand.split()) for hand in hands),
        pile=tuple(pile.split()),
        deck=tuple(deck.split()),
        color=color or pile.split()[-1].partition("-")[0],
    )


def after(state, *moves):
    for move in moves:
        outcome = GAME.apply(state, state.turn, move)
        state = outcome.state
    return state, [event for event in outcome.events if isinstance(event, QuestionDue)]


def test_the_pack_has_two_sets_of_each_color_and_eight_wilds():
    assert (len(PACK), PACK.count("W"), PACK.count("green-9"), len(set(PACK))) == (80, 8, 2, 37)


def test_a_wild_never_starts_the_pile():
    assert all(GAME.setup(8, {"hand": 7}, seed).pile != ("W",) for seed in range(200))


def test_a_card_fits_by_color_or_number_and_drawing_is_always_allowed():
    state = position("red-1 blue-5 blue-6", "W")
    assert GAME.legal_moves(state) == ("play-red-1", "play-blue-5", "draw")


def test_a_wild_sets_the_color_that_the_next_card_must_have():
    state, _ = after(position("W red-1", "red-5 green-9 blue-5"), "wild-green")
    assert GAME.legal_moves(state) == ("play-green-9", "draw")


@pytest.mark.parametrize(("drawn", "plays"), [("red-9", ("play-red-9",)), ("blue-9", ())])
def test_after_a_draw_only_the_drawn_card_may_be_played(drawn, plays):
    state, _ = after(position("red-1", "W", deck=drawn), "draw")
    assert GAME.legal_moves(state) == (*plays, "end")


def test_only_the_player_sees_what_they_drew():
    (drawn,) = GAME.apply(position("red-1", "W"), 0, "draw").events
    assert isinstance(drawn, CardMoved)
    assert [drawn.as_seen_by(viewer).card for viewer in (0, 1, None)] == ["green-2", None, None]


def test_an_empty_deck_is_refilled_from_all_of_the_pile_but_its_top():
    state, _ = after(position("red-1", "W", pile="blue-2 blue-5 red-5", deck=""), "draw")
    assert state.pile == ("red-5",)
    assert sorted([*state.deck, state.hands[0][-1]]) == ["blue-2", "blue-5"]


def test_with_nothing_to_draw_only_a_player_who_cannot_play_passes():
    assert GAME.legal_moves(position("blue-1", "W", deck="")) == ("end",)
    assert GAME.legal_moves(position("red-1", "W", deck="")) == ("play-red-1",)


@pytest.mark.parametrize(
    ("ask", "moves", "suits"),
    [
        ("color-change", ["play-red-1"], []),
        ("color-change", ["play-blue-5"], ["blue"]),
        ("color-change", ["wild-red"], []),
        ("color-change", ["wild-green"], ["green"]),
        ("color-change", ["draw", "end"], []),
        ("every-turn", ["draw", "end"], ["red"]),
        ("never", ["play-blue-5"], []),
    ],
)
def test_a_question_has_the_color_of_the_pile(ask, moves, suits):
    _, due = after(position("red-1 blue-5 W", "W", ask=ask), *moves)
    assert [question.suit for question in due] == suits


def test_the_winner_still_answers():
    state, due = after(position("red-1", "W"), "play-red-1")
    assert (state.winners, due) == ((0,), [QuestionDue(0, "red-1", "red")])


def test_a_latecomer_waits_until_there_are_cards_for_a_full_hand():
    state = GAME.add_player(position("red-1 red-2", "red-3 red-4", deck="W", hand=3)).state
    state, _ = after(state, "play-red-1")
    assert state.hands[2] == ()
    state, _ = after(state, "play-red-3")
    assert (state.turn, sorted(state.hands[2])) == (2, ["W", "red-1", "red-5"])
