"""Deals and question draws are unpredictable, unless `settings.SEED` is set."""

import pytest

from tests.factories import GroupFactory
from tests.live.rooms import Running


@pytest.fixture
def new_session(owner):
    return lambda: Running(GroupFactory(owner=owner, children=["Maya", "Theo"])).deal()


def deal_and_questions(running):
    pool = running.room.pool
    return running.state(), [pool.draw(None, first_today=False).text for _ in range(10)]


def test_without_a_seed_no_two_sessions_are_alike(new_session, settings):
    settings.SEED = ""
    first, second = (deal_and_questions(new_session()) for _ in range(2))
    assert first[0] != second[0]
    assert first[1] != second[1]


def test_a_seed_repeats_the_deal_and_the_questions_and_another_does_not(new_session, settings):
    first, again = (deal_and_questions(new_session()) for _ in range(2))
    settings.SEED += "another"
    other = deal_and_questions(new_session())
    assert first == again
    assert first[0] != other[0]
    assert first[1] != other[1]


def test_with_a_seed_each_table_and_each_new_game_still_has_its_own_deal(class_of):
    running = Running(class_of(4), tables=2).deal()
    states = [table.play.state for table in running.room.tables.values()]
    assert running.console_of(running.room.session.led_by, 1).do("new-game", game="royal-rage")[
        "ok"
    ]
    assert states[0] != states[1]
    assert running.table.play.state not in states


def test_no_screen_shows_a_seed(new_session, settings):
    running = new_session()
    seeds = settings.SEED, str(running.state()["seed"])
    for viewer in (running.console, running.table_screen(), running.seat("Maya")):
        assert viewer.phase == "play"
        assert not any(seed in viewer.html for seed in seeds)
