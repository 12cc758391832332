"""On any mix of screens, nothing is stored under a child whom the sending screen did not name."""

import random
import re

import pytest

from questions.cards import Card
from sessions.live.screens.render import Renderer
from sessions.records.models import Response
from tests.live.clients import Shown, data_of
from tests.live.rooms import Running
from tests.live.test_class import tile, words

TAPS = 90
CARDS = [
    Card("Which one?", choices=("Sun", "Rain")),
    Card("How much?", scale=True),
    Card("What helps?"),
]
ASKS = [{}, {"room": True}, {"wording": "One word?"}, {"wording": "How safe?", "kind": "scale"}]
ABOUT_QUESTIONS = {
    *("said", "pass", "choose", "go-on", "turn-to", "swap", "count-hands", "ask-everybody"),
    *("move", "again"),
}


def snapshot(screen, awake):
    shown = Shown()
    shown.regions = Renderer(screen.running.room, awake).screen(screen.identity).regions
    return shown


def taps_on(shown):
    buttons = map(data_of, re.findall(r"<button[^>]*>", shown.html))
    jots = map(data_of, re.findall(r"<textarea[^>]*>", shown.html))
    return [
        *(each for each in buttons if each.get("do") in ABOUT_QUESTIONS),
        *({"do": "jot", "response": each["response"], "text": "Words"} for each in jots),
    ]


def named_by(shown, tap):
    """The children whom a shared screen or the console says that this tap is about."""
    if tap["do"] == "jot":
        label = re.search(rf'for="jot-{tap["response"]}".*?</label>', shown.html, re.S)[0]
    else:
        label = re.search(r'class="(asked|child-name) grow".*?</(p|h2)>', shown.html, re.S)
        label = label[0] if label else ""
    return set(re.findall(r"Kid\d", words(label)))


def answers(running):
    stored = Response.objects.filter(session=running.pk, child__isnull=False)
    return {
        row.pk: (row.child.name, row.status if row.is_settled else "", row.answer, row.jot)
        for row in stored.select_related("child")
    }


def check_the_waiting_mark(running, tablets, awake):
    """A table is marked as waiting just when none of its screens has a tap that takes it on."""
    console = snapshot(running.console, awake)
    for table in running.room.tables.values() if len(running.room.tables) > 1 else ():
        screens = [snapshot(each, awake) for each in tablets]
        here = [each for each in screens if int(each.marks["table"]) == table.row.pk]
        can_act = any(each.controls("play", "said", "again") for each in here)
        assert ("Waiting for you" in tile(console, table.row.number)) is not can_act


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_an_answer_is_stored_only_under_a_child_who_sent_it_or_was_named(class_of, seed):
    rng, tables = random.Random(seed), seed % 2 + 1
    pace = (True, False, None)[seed % 3]
    running = Running(class_of(5), "circle", cards=CARDS, tables=tables, self_paced=pace).deal()
    owners = {running.seat(f"Kid{n}"): f"Kid{n}" for n in rng.sample(range(5), rng.randint(1, 4))}
    tablets = [*owners, *(running.table_screen(n) for n in range(1, rng.randint(1, tables) + 1))]
    consoles = [running.console_of(running.room.session.led_by, n + 1) for n in range(tables)]
    awake, seen, landed = {each.identity.device_id for each in tablets}, {}, 0

    for _step in range(TAPS):
        if rng.random() < 0.12:
            consoles[0].do("ask", **rng.choice(ASKS))
        screen = rng.choice([*tablets, *consoles])
        # Now and then a screen has not caught up.
        if screen not in seen or rng.random() < 0.8:
            seen[screen] = snapshot(screen, awake)
        if not (taps := taps_on(seen[screen])):
            continue
        tap, before = rng.choice(taps), answers(running)
        running.gate.act(screen.identity, seen[screen].message_for(tap))

        allowed = {owners[screen]} if screen in owners else named_by(seen[screen], tap)
        for pk, (name, status, answer, jot) in answers(running).items():
            _name, *was = before.get(pk, (name, "", "", ""))
            # A jot was written in a box with the child's name, and counts when play goes on.
            follows_from_a_jot = jot and was == ["", answer, jot]
            if [status, answer, jot] != was and not follows_from_a_jot:
                assert name in allowed, tap
                assert answer == was[1] or name not in owners.values() or screen in owners
                landed += 1
        check_the_waiting_mark(running, tablets, awake)

    assert landed > 5
