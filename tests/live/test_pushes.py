"""A push renders and sends only what changed, and must still add up to the whole screen."""

import random

import pytest

from games.registry import GAMES
from sessions.live.push.worker import RoomWorker, Sent, Watcher
from sessions.roster.services import add_child
from tests.live.rooms import Running


@pytest.mark.parametrize("tables", [1, 2])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_the_pushes_add_up_to_a_first_load(group, game, tables):
    add_child(group, "Luis")
    options = {"laps": 5} if game == "circle" else {"ask": "every-turn"}
    running = Running(group, game, options, tables=tables, self_paced=True).deal()
    viewers = [*map(running.seat, ("Maya", "Theo", "Imani", "Luis")), running.table_screen()]
    viewers.append(running.console)
    here, there = ([Watcher(each.identity, send=None) for each in viewers] for _ in range(2))
    shown = {watcher: {} for watcher in here + there}
    worker, other_process, chance = RoomWorker(), RoomWorker(), random.Random(5)

    def take(deliveries):
        for watcher, message, _ in deliveries:
            shown[watcher].update(message.get("regions", {}))

    take(worker.refresh(running.pk, here))
    take(other_process.refresh(running.pk, there))
    for _ in range(40):
        taps = [
            (seat, tap) for seat in viewers[:4] for tap in seat.controls("play", "said", "again")
        ]
        # Taps that arrive together: one for each table, and some that those make stale.
        together = [chance.choice(taps) for _ in range(chance.choice([1, 1, 3]))]
        sent = [Sent(seat.identity, seat.message_for(tap)) for seat, tap in together]
        results, deliveries = worker.act(sent, {running.pk: here})
        assert results[0].changed
        take(deliveries)
        take(other_process.refresh(running.pk, there))
        assert list(shown.values()) == [viewer.regions for viewer in viewers] * 2
