"""Whatever happens in a session, the room in memory is the room on disk."""

import random

import pytest

from questions.cards import Card
from sessions.live.actions import RULES
from sessions.live.actors import Identity, Role, actor_for
from sessions.live.room import load_room
from sessions.live.screens.render import Renderer
from sessions.roster.models import Goal
from tests.live.any_action import likely_fields
from tests.live.rooms import Running, Viewer

STEPS = 150
CARDS = [Card(f"Which on day {n}?", choices=("Sun", "Rain")) for n in range(9)]
ANY_BUT_THE_END = sorted(set(RULES) - {"end"})
GOES_ON = {
    "play": ["move"] * 12 + ["undo", "pick", "skip-turn"],
    "question": [
        "go-on",
        "go-on",
        "said",
        "pass",
        "choose",
        "type",
        "draw",
        "swap",
        "undo",
        "jot",
        "turn-to",
        "count-hands",
        "hands",
    ],
    "approval": ["approve", "approve", "swap", "drop-question"],
    "round": ["next-round"],
    "over": ["again"],
    "showing": ["put-away"],
    "paused": ["pause"],
}


def everybody(running):
    room = running.room
    owner = room.session.led_by
    consoles = [running.console_of(owner, t.row.number).identity for t in room.tables.values()]
    tablets = [Identity(running.pk, slug, each.pk) for slug, each in room.devices.items()]
    return consoles + tablets


def do_something(running, rng, done):
    room = running.room
    table = rng.choice([table for table in room.tables.values() if table.seats])
    going_on = GOES_ON.get(room.phase(table), ["step", "again"])
    if rng.random() < 0.55:
        return attempt(running, rng, table, rng.choice(going_on))
    # Many actions are possible only now and then, so those not yet done get several chances.
    untried = [name for name in ANY_BUT_THE_END if name not in done]
    for name in rng.sample(untried, min(2, len(untried))):
        if attempt(running, rng, table, name)[1]:
            return name, True
    return attempt(running, rng, table, rng.choice(ANY_BUT_THE_END))


def attempt(running, rng, table, name):
    room = running.room
    fields = likely_fields(room, rng, room.tables[table.row.pk])
    if name in ("let-in", "flag", "ask", "note") and rng.random() < 0.4:
        del fields["seat"]
    if name == "change-table" or name == "remove-table":
        fields["table"] = rng.choice(list(room.tables))
    who = [each for each in everybody(running) if actor_for(room, each).role in RULES[name].roles]
    rng.shuffle(who)
    if Role.VISITOR in RULES[name].roles:
        who = [Identity(running.pk)]
    return name, any(Viewer(running, each).send(name, **fields)["ok"] for each in who[:3])


def check_that_nobody_is_stuck(room):
    for table in room.tables.values():
        here = [seat for seat in table.seats if not seat.away]
        assert all(prompt.seat in (*here, None) for prompt in table.queue)
        assert room.phase(table) != "approval" or room.row.approve_first
        if table.play and not table.play.match.finished:
            play = table.play
            playing = set(range(len(play.players))) - play.game.sitting_out(play.state)
            assert playing == {play.number_of(seat) for seat in here}
            assert (play.turn in playing) == bool(here)


@pytest.mark.parametrize(
    ("game", "options", "seed"),
    [("royal-rage", {"stash": 3, "ask": "every-turn"}, 1), ("garbage", {"size": 2}, 2)],
)
@pytest.mark.slow
def test_after_any_action_the_room_shows_as_if_freshly_loaded(
    class_of, django_assert_num_queries, game, options, seed
):
    rng, group = random.Random(seed), class_of(4)
    Goal.objects.create(group=group, child=group.current_children()[0], text="Waits for a turn")
    running = Running(group, game, options, CARDS).deal()
    for name in ("Kid0", "Kid1", "Kid2"):
        running.seat(name)
    running.table_screen()
    done = []

    for step in range(10 * STEPS):
        # On some deals it takes longer to get to most kinds of action.
        if step >= STEPS and len(set(done)) > len(RULES) / 2:
            break
        name, happened = do_something(running, rng, done)
        if not happened:
            continue
        done.append(name)
        viewers = everybody(running)
        # Else the clock could take a waiting tablet for gone between the two drawings.
        online = {each.device_id for each in viewers}
        in_memory, on_disk = Renderer(running.room, online), Renderer(load_room(running.pk), online)
        # Screens are drawn on a thread that could not see what is being committed.
        with django_assert_num_queries(0):
            shown = list(map(in_memory.screen, viewers))
        assert shown == list(map(on_disk.screen, viewers)), done
        check_that_nobody_is_stuck(running.room)

    assert len(set(done)) > len(RULES) / 2
