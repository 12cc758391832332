import pytest

from tests.games.positions import royal_rage
from tests.live.rooms import Running

ONE_CARD_TO_WIN = "seat0: 1 |-|-|-\nseat1: 8 8 |-|-|-\nseat2: 8 8 |-|-|-"


def undo(running, steps=1):
    return [running.console.do("undo")["ok"] for _ in range(steps)]


def test_undo_goes_back_step_by_step_to_the_deal(running):
    states = [running.state()]
    for move in ("stash-0", "end", "stash-0"):
        states.append(running.play(move).state())
        running.console.do("go-on")

    for state in reversed(states[:-1]):
        assert undo(running) == [True]
        assert running.state() == state
    assert "nothing to undo" in running.console.do("undo")["message"]


def test_undo_is_no_second_roll(group):
    running = Running(group, game="garbage").deal()
    drawn = running.play("draw").state()
    undo(running)
    assert running.play("draw").state() == drawn


def test_undo_withdraws_an_unanswered_question_and_the_replay_brings_the_same_one_back(running):
    response = running.take_turn()

    undo(running, 2)
    assert (running.console.phase, running.statuses()) == ("play", [("Maya", "withdrawn")])

    assert running.take_turn() == response
    assert running.statuses() == [("Maya", "shown")]


@pytest.mark.parametrize(
    ("name", "status"), [("said", "answered"), ("pass", "passed"), ("jot", "answered")]
)
def test_undo_keeps_what_was_recorded_and_the_replay_asks_no_second_question(running, name, status):
    running.console.do(name, response=running.take_turn(), text="A walk")

    undo(running)
    running.play("end")

    assert (running.console.phase, running.statuses()) == ("play", [("Maya", status)])


def test_a_jot_that_was_on_its_way_saves_a_withdrawn_question(running):
    response = running.take_turn()
    undo(running)

    running.console.do("jot", response=response, text="")
    assert running.statuses() == [("Maya", "withdrawn")]
    running.console.do("jot", response=response, text="A walk")
    assert running.statuses() == [("Maya", "answered")]


def test_undo_leaves_the_facilitators_own_question_alone(running):
    running.play("stash-0").ask("Theo")
    undo(running)
    assert running.statuses() == [("Theo", "shown")]


@pytest.mark.parametrize("change", ["break", "latecomer", "new game"])
def test_undo_stops_at_a_change_of_players(running, change):
    running.play("stash-0")
    if change == "break":
        running.seat("Theo").do("break", on=True)
    elif change == "latecomer":
        running.console.do("add-child", name="Sam")
    else:
        running.console.do("new-game", game="royal-rage")
    running.console.do("skip-turn")

    assert undo(running, 2) == [True, False]


def test_undo_stops_at_the_sessions_start(running, group):
    running.play("stash-0").end()
    assert undo(Running(group, carry_on=True).deal()) == [False]


def test_undo_takes_back_a_win(running):
    running.lay_out(royal_rage(ONE_CARD_TO_WIN)).play("stash-0")
    running.console.do("go-on")
    assert running.console.phase == "over"

    undo(running)

    assert (running.console.phase, running.on_turn()) == ("play", "Maya")


def test_undo_never_gives_the_turn_to_a_child_who_has_gone(running):
    running.lay_out(royal_rage(ONE_CARD_TO_WIN))
    for name in ("Theo", "Imani"):
        running.seat(name).do("break", on=True)
    running.play("stash-0").seat("Maya").do("break", on=True)

    assert undo(running) == [False]


def test_each_table_has_its_own_undo(class_of):
    running = Running(class_of(4), tables=2).deal()
    first, second = (running.console_of(running.room.session.led_by, n) for n in (1, 2))
    first.do("skip-turn")
    second.do("skip-turn")

    assert [first.do("undo")["ok"] for _ in range(2)] == [True, False]
    assert [running.room.name_of(t.seat_of(t.play.turn)) for t in running.room.tables.values()] == [
        "Kid0",
        "Kid3",
    ]


def test_a_pause_covers_every_tablet_and_lifts_to_the_same_question(running):
    response, maya, table = running.take_turn(), running.seat("Maya"), running.table_screen()
    wording = running.stored(response).wording

    running.console.do("pause", on=True)

    for tablet in (maya, table):
        assert tablet.phase == "paused"
        assert wording not in tablet.html
        assert not tablet.do("said", response=response)["ok"]
    running.console.do("pause", on=False)
    assert wording in maya.html


def test_words_sent_during_a_pause_are_kept(running):
    response = running.take_turn()
    running.console.do("pause", on=True)
    assert running.seat("Maya").do("type", response=response, answer="A walk")["ok"]


def test_no_card_moves_during_a_pause(running):
    running.console.do("pause", on=True)
    for screen in (running.seat("Maya"), running.table_screen(), running.console):
        assert not screen.do("move", move="stash-0")["ok"]


def test_a_table_screen_lifts_its_own_pause_but_not_the_consoles(running):
    table = running.table_screen()
    assert [table.do("pause", on=on)["ok"] for on in (True, False)] == [True, True]

    running.console.do("pause", on=True)

    assert not table.do("pause", on=False)["ok"]
    assert not table.do("step", step="close")["ok"]


def test_a_table_added_during_a_pause_is_paused_and_deals_nothing(running):
    running.console.do("pause", on=True)
    running.console.do("add-table")
    for name in ("Maya", "Theo"):
        running.console.do(
            "change-table", seat=running.seat_pk(name), table=max(running.room.tables)
        )

    assert running.seat("Theo").phase == "paused"
    assert not running.table_screen(2).do("again")["ok"]


def test_one_childs_screen_can_be_paused_alone(running):
    maya = running.seat("Maya")

    running.console.do("pause-seat", seat=running.seat_pk("Maya"), on=True)

    assert (maya.phase, running.seat("Theo").phase) == ("paused", "play")
    assert not maya.do("move", move="stash-0")["ok"]
    assert running.console.do("move", move="stash-0")["ok"]
