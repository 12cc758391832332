"""What must hold in every registered game, under random play with random comings and goings."""

import itertools
import json
from collections import Counter
from functools import cache
from random import Random

import pytest

from games.contract import MAX_PLAYERS, MIN_PLAYERS, CardMoved, Outcome, Refusal
from games.garbage import rules as garbage_rules
from games.registry import GAMES
from games.royal_rage import rules as royal_rage_rules
from tests.games.hidden import rearrange_hidden

STEP_LIMIT = 30_000
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def royal_rage_cards(state):
    piles = [state.deal, *state.stacks, *state.stashes, *itertools.chain(*state.hands)]
    return itertools.chain(*piles), royal_rage_rules.pack(state.seats)


def garbage_cards(state):
    held = [] if state.held is None else [state.held]
    laid = [space.card for layout in state.layouts for space in layout]
    dealt_in = sum(map(bool, state.layouts))
    return [*state.deck, *state.discard, *held, *laid], garbage_rules.pack(dealt_in)


CARDS_AND_PACK = {"royal-rage": royal_rage_cards, "garbage": garbage_cards}


def setups(game):
    """Each number of players and each option value, in changing company."""
    rng = Random(game.key)
    for seed, players in enumerate([*range(MIN_PLAYERS, MAX_PLAYERS + 1)] * 3):
        options = {option.name: rng.choice(option.choices)[0] for option in game.options}
        yield players, options, seed
    for option in game.options:
        for seed, (value, _) in enumerate(option.choices):
            yield 2 + seed % 2, {**game.short_preset, option.name: value}, seed


def random_step(game, state, rng):
    seats, out, turn = len(game.view(state).players), game.sitting_out(state), game.turn(state)
    roll = rng.random()
    if roll < 0.005 and seats < MAX_PLAYERS:
        return game.add_player(state)
    if out and (turn is None or roll < 0.03):
        return game.come_back(state, rng.choice(sorted(out)))
    if roll > 0.98:
        return game.sit_out(state, rng.choice(sorted(set(range(seats)) - out)))
    if roll > 0.97:
        return game.skip_turn(state)
    return game.apply(state, turn, rng.choice(game.legal_moves(state)))


@cache
def matches(game):
    """For each set-up, the outcome of every step."""
    played = []
    for players, options, seed in setups(game):
        rng = Random(seed)
        steps = [Outcome(game.setup(players, options, seed))]
        while not game.winners(steps[-1].state) and len(steps) < STEP_LIMIT:
            steps.append(random_step(game, steps[-1].state, rng))
        played.append(steps)
    return played


def states(game, every=1):
    for steps in matches(game):
        yield from (step.state for step in steps[::-every])


@every_game
def test_games_end(game):
    assert all(game.winners(steps[-1].state) for steps in matches(game))


@every_game
def test_cards_are_conserved(game):
    for state in states(game, every=3):
        cards, pack = CARDS_AND_PACK[game.key](state)
        assert Counter(cards) == Counter(pack)


@every_game
def test_there_is_a_legal_move_until_the_game_ends_or_everybody_sits_out(game):
    for state in states(game):
        turn, legal, out = game.turn(state), game.legal_moves(state), game.sitting_out(state)
        if turn is None:
            assert not legal
            assert game.winners(state) or len(out) == len(game.view(state).players)
        else:
            assert turn not in out
            assert game.suggest(state) in legal


@every_game
def test_dump_and_load_agree_through_json(game):
    for state in states(game, every=17):
        assert game.load(json.loads(json.dumps(game.dump(state)))) == state


@every_game
def test_every_move_that_is_not_listed_is_refused(game):
    seen = {move for state in states(game, every=7) for move in game.legal_moves(state)}
    moves = seen | {"", "nonsense", "place--1", "place-10", "place-01", "stash-4", "hand3-0", "\0"}
    for state in states(game, every=41):
        legal, turn = game.legal_moves(state), game.turn(state)
        for move in moves:
            accepted = isinstance(game.apply(state, turn, move), Outcome)
            assert accepted == (move in legal)
        for seat in {-1, *range(MAX_PLAYERS + 1)} - {turn}:
            assert all(isinstance(game.apply(state, seat, move), Refusal) for move in legal)


@every_game
def test_rearranging_hidden_cards_changes_nothing_that_is_shown_or_suggested(game):
    def shown(state):
        legal = game.legal_moves(state)
        return game.view(state), legal, game.pickable(state), legal and game.suggest(state)

    rng, changed = Random(0), 0
    for state in states(game, every=29):
        other = game.load(rearrange_hidden(game.key, game.dump(state), rng))
        changed += game.transcript_state(other) != game.transcript_state(state)
        assert shown(other) == shown(state)
        assert hash(game.view(other)) == hash(game.view(state))
    assert changed > 100


@every_game
def test_a_move_made_again_after_an_undo_is_no_second_roll(game):
    for state in states(game, every=23):
        turn, stored = game.turn(state), game.load(game.dump(state))
        for move in game.legal_moves(state):
            assert game.apply(stored, turn, move) == game.apply(state, turn, move)


@every_game
def test_a_moving_card_names_two_different_places(game):
    events = [event for steps in matches(game) for step in steps for event in step.events]
    moved = [event for event in events if isinstance(event, CardMoved)]
    assert moved
    assert all(event.source != event.target for event in moved)


@every_game
def test_seats_cannot_be_changed_in_ways_that_make_no_sense(game):
    full = game.setup(MAX_PLAYERS, {}, 0)
    one_out = game.sit_out(game.setup(2, {}, 0), 1).state
    all_out = game.sit_out(one_out, 0).state
    over = matches(game)[0][-1].state
    answers = [
        game.add_player(full),
        game.sit_out(full, MAX_PLAYERS),
        game.sit_out(full, -1),
        game.sit_out(one_out, 1),
        game.come_back(one_out, 0),
        game.skip_turn(all_out),
        game.skip_turn(over),
        game.add_player(over),
        game.sit_out(over, 0),
        game.come_back(over, 0),
    ]
    assert all(isinstance(answer, Refusal) for answer in answers)


@every_game
def test_a_latecomer_gets_a_waiting_table_going(game):
    all_out = game.sit_out(game.sit_out(game.setup(2, {}, 0), 1).state, 0).state
    assert game.turn(game.add_player(all_out).state) == 2
