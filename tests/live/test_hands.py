"""What each screen is sent in a game with private hands."""

import json
import random
import re

import pytest

from questions.cards import Card
from tests.games.positions import Table
from tests.live.rooms import Running

NAMES = ("Maya", "Theo", "Imani")


def hands_on(viewer):
    return re.findall(r'data-hand="(\d)" data-card="([^"]+)"', "".join(viewer.regions.values()))


def test_a_hand_and_what_is_drawn_into_it_reach_their_own_seat_alone(group):
    running = Running(group, "color-match", {"ask": "never", "hand": 7}).deal()
    running.lay_out(Table.dealt("color-match", 3, ask="never", hand=7))  # A game with many draws.
    seats = [running.seat(name) for name in NAMES]
    shared, chance, draws = [running.table_screen(), running.console], random.Random(1), 0
    for _ in range(25):
        seat, tap = chance.choice([(s, tap) for s in seats for tap in s.controls("play")])
        assert seat.tap(tap)["ok"]
        hands = running.table.play.state.hands
        for number, viewer in enumerate(seats):
            assert hands_on(viewer) == [(str(number), card) for card in hands[number]]
        assert not any(hands_on(viewer) or viewer.controls("play") for viewer in shared)
        if tap.get("move") == "draw":
            draws += 1
            drawn = hands[seats.index(seat)][-1]
            for viewer in [*seats, *shared]:
                face = json.loads(viewer.marks["moved"])[-1][1]
                assert face == (drawn if viewer is seat else None)
                assert ("drew: face-down card" in viewer.regions["stage"]) == (viewer is not seat)
    assert draws > 3


def uncover(screen):
    [tap] = screen.controls("play")
    assert screen.tap(tap)["ok"]


def faces_on(screen):
    """Every card that the screen is sent: in a hand, as a picture, in words or as a move."""
    html = (screen.regions | {"rules": ""}).values()  # The rules have cards as examples.
    colored = re.findall(r"(red|yellow|green|blue)(?:-| \w+ )(\d)", "".join(html).lower())
    return {"-".join(card) for card in colored}


@pytest.fixture
def sharing(group):
    """Color Match with Maya on turn, and no tablet but the shared one."""
    running = Running(group, "color-match", {"ask": "never", "hand": 7}).deal()
    return running.lay_out(Table.dealt("color-match", 3, ask="never", hand=7))


def test_a_shared_screen_is_sent_no_hand_until_its_child_taps(sharing):
    screen, chance, draws = sharing.table_screen(), random.Random(1), 0
    others = [sharing.console, sharing.knock()]
    sharing.console.do("let-in", device=others[1].identity.device_id)  # A projector.
    for _turn in range(8):
        play = sharing.table.play
        holder, hand = play.turn, play.state.hands[play.turn]
        assert screen.html.count(f'data-hand="{holder}"') == len(hand)
        assert (hands_on(screen), faces_on(screen) - set(play.state.pile)) == ([], set())
        uncover(screen)
        while (play := sharing.table.play).turn == holder:
            assert [card for _, card in hands_on(screen)] == list(play.state.hands[holder])
            for other in others:
                assert (hands_on(other), faces_on(other) - set(play.state.pile)) == ([], set())
            tap = chance.choice(screen.controls("play", "put-back"))
            draws += tap.get("move") == "draw"
            assert screen.tap(tap)["ok"]
    assert draws


@pytest.mark.parametrize("interruption", ["undo", "skip-turn", "question", "pause", "console"])
def test_whatever_interrupts_a_turn_covers_the_hand_again(sharing, interruption):
    screen, console = sharing.table_screen(), sharing.console
    uncover(screen)
    assert screen.do("move", move="draw")["ok"]
    sharing.gate.rooms.clear()
    assert len(hands_on(screen)) == 8

    if interruption == "question":
        sharing.ask("Theo")
        console.do("go-on")
    elif interruption == "pause":
        console.do("pause", on=True)
        console.do("pause", on=False)
    elif interruption == "console":
        uncover(console)
    else:
        console.do(interruption)

    sharing.gate.rooms.clear()
    assert [tap["do"] for tap in screen.controls("play")] == ["uncover"]
    assert faces_on(screen) == {sharing.table.play.state.pile[-1]}
    assert len(hands_on(console)) == (8 if interruption == "console" else 0)


def test_a_late_tap_uncovers_no_other_hand_and_none_that_is_on_a_tablet(sharing):
    screen, _theo = sharing.table_screen(), sharing.seat("Theo")
    late = screen.message_for({"do": "uncover"})
    sharing.console.do("skip-turn")
    assert not screen.do("uncover")["ok"]
    sharing.console.do("skip-turn")
    assert not sharing.gate.act(screen.identity, late).reply["ok"]
    assert hands_on(screen) == []


def test_a_game_with_no_winner_ends(group):
    running = Running(group, "circle", {"laps": 1}, self_paced=True).deal()
    screen = running.table_screen()
    for _ in NAMES * 2:
        assert screen.tap(screen.controls("play", "said")[0])["ok"]
    assert screen.phase == "over"


def test_taking_the_first_thing_on_offer_ends_the_game(group):
    running = Running(group, "color-match", {"ask": "never", "hand": 3}).deal()
    running.lay_out(Table.dealt("color-match", 3, ask="never", hand=3))  # No length is certain.
    seats = [running.seat(name) for name in NAMES]
    for _ in range(200):
        if running.console.phase == "play":
            seat = next(seat for seat in seats if seat.controls("play"))
            assert seat.tap(seat.controls("play")[0])["ok"]
    assert running.console.phase == "over"


def test_a_colors_topic_is_changed_during_the_game(group, colleague, client_of):
    cards = [Card(f"{topic} {n}?", topic) for topic in ("Calm", "Anger") for n in range(20)]
    running = Running(group, "color-match", {"ask": "every-turn", "hand": 7}, cards).deal()
    console, match = running.console_of(colleague), running.table.row.match_id
    assert "no longer" in console.do("suit-topic", suit="red", value="Gone")["message"]

    for topic in ("Calm", "Anger") * 2:
        for suit in running.table.play.game.suits:
            assert console.do("suit-topic", suit=suit, value=topic)["ok"]
        running.play_until("question")
        assert running.table.speaker.response.topic == topic
        running.play_until("play")

    drawer = client_of(group.owner).get(f"/console/{running.pk}/game/").text
    assert (drawer.count('"Anger" selected'), running.table.row.match_id) == (4, match)
