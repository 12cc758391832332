"""What must hold in every registered game, under random play with random comings and goings."""

import itertools
import json
from collections import Counter
from functools import cache
from random import Random

import pytest

from games.color_match.rules import PACK
from games.contract import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    CardMoved,
    Outcome,
    QuestionDue,
    Refusal,
    RoundEnded,
)
from games.garbage import rules as garbage_rules
from games.lengths import estimate
from games.registry import GAMES
from games.royal_rage import rules as royal_rage_rules
from tests.games.boards import steps_of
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


def color_match_cards(state):
    return itertools.chain(state.deck, state.pile, *state.hands), PACK


CARDS_AND_PACK = {
    "royal-rage": royal_rage_cards,
    "garbage": garbage_cards,
    "color-match": color_match_cards,
}
every_card_game = pytest.mark.parametrize(
    "game", [GAMES[key] for key in GAMES if key != "circle"], ids=lambda game: game.key
)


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
        while not game.is_over(steps[-1].state) and len(steps) < STEP_LIMIT:
            steps.append(random_step(game, steps[-1].state, rng))
        played.append(steps)
    return played


def states(game, every=1):
    for steps in matches(game):
        yield from (step.state for step in steps[::-every])


@every_game
def test_games_end(game):
    assert all(game.is_over(steps[-1].state) for steps in matches(game))


@every_card_game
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
            assert game.is_over(state) or len(out) == len(game.view(state).players)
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


def seen_by(game, state, viewer):
    return game.view(state) if viewer is None else game.view_for(state, viewer)


@every_card_game
def test_rearranging_hidden_cards_changes_nothing_that_is_shown_or_suggested(game):
    def offered(state):
        legal = game.legal_moves(state)
        return legal, game.pickable(state), legal and game.suggest(state)

    rng, changed = Random(0), 0
    for state in states(game, every=29):
        for viewer in {None, 0, game.turn(state)}:
            other = game.load(rearrange_hidden(game.key, game.dump(state), rng, viewer))
            changed += game.transcript_state(other) != game.transcript_state(state)
            assert seen_by(game, other, viewer) == seen_by(game, state, viewer)
            assert hash(seen_by(game, other, viewer)) == hash(seen_by(game, state, viewer))
            if viewer == game.turn(state) or not game.has_hands:
                assert offered(other) == offered(state)
    assert changed > 100


@every_card_game
def test_a_move_tells_a_viewer_of_no_card_that_their_view_does_not_show(game):
    def as_told(event, viewer):
        if isinstance(event, RoundEnded):
            return seen_by(game, event.last, viewer)
        return event.as_seen_by(viewer) if isinstance(event, CardMoved) else event

    rng, compared = Random(0), Counter()
    for state in states(game, every=13):
        turn = game.turn(state)
        for viewer, move in itertools.product({None, 0}, game.legal_moves(state)[-2:]):
            other = game.load(rearrange_hidden(game.key, game.dump(state), rng, viewer))
            outcomes = [game.apply(each, turn, move) for each in (state, other)]
            if isinstance(outcomes[1], Refusal):
                continue
            if len({seen_by(game, each.state, viewer) for each in outcomes}) == 1:
                ours, theirs = ([as_told(e, viewer) for e in each.events] for each in outcomes)
                assert ours == theirs
                compared[move] += 1
    assert compared.total() > 100
    assert compared["draw"] > 100 or not game.has_hands


@every_game
@pytest.mark.parametrize("players", [2, 4, 6, 8])
def test_the_short_game_fits_15_minutes_and_asks_every_child(game, players):
    assert estimate(game, players, game.short_preset).minutes <= 15
    for seed in range(20):
        steps = steps_of(game, players, game.short_preset, seed)
        due = [event for step in steps for event in step.events if isinstance(event, QuestionDue)]
        assert {question.seat for question in due} == set(range(players))


@every_game
def test_a_move_made_again_after_an_undo_is_no_second_roll(game):
    for state in states(game, every=23):
        turn, stored = game.turn(state), game.load(game.dump(state))
        for move in game.legal_moves(state):
            assert game.apply(stored, turn, move) == game.apply(state, turn, move)


@every_card_game
def test_a_moving_card_names_two_different_places(game):
    events = [event for steps in matches(game) for step in steps for event in step.events]
    moved = [event for event in events if isinstance(event, CardMoved)]
    assert moved
    assert all(event.source != event.target for event in moved)


@every_game
def test_seats_cannot_be_changed_in_ways_that_make_no_sense(game):
    full = game.setup(game.max_players, {}, 0)
    one_out = game.sit_out(game.setup(2, {}, 0), 1).state
    all_out = game.sit_out(one_out, 0).state
    over = matches(game)[0][-1].state
    answers = [
        game.add_player(full),
        game.sit_out(full, game.max_players),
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
