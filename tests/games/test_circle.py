from games.contract import QuestionDue
from games.playout import play_out
from games.registry import GAMES

GAME = GAMES["circle"]


def asked_from(state):
    steps = [outcome for _, _, outcome in play_out(GAME, state, GAME.suggest)]
    assert GAME.is_over(steps[-1].state)
    assert GAME.winners(steps[-1].state) == ()
    return [each.seat for step in steps for each in step.events if isinstance(each, QuestionDue)]


def test_each_turn_is_one_question_for_as_many_laps_as_were_chosen():
    assert asked_from(GAME.setup(3, {}, 0)) == [0, 1, 2, 0, 1, 2]


def test_it_seats_a_whole_class():
    assert asked_from(GAME.setup(28, {"laps": 1}, 0)) == list(range(28))


def test_a_seat_that_sits_out_is_passed_over_and_a_latecomer_joins_the_lap():
    state = GAME.add_player(GAME.sit_out(GAME.setup(3, {}, 0), 0).state).state
    assert asked_from(state) == [1, 2, 3, 1, 2, 3]
