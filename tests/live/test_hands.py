"""What each screen is sent in a game with private hands."""

import json
import random
import re

from questions.cards import Card
from sessions.live.models import Device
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


def test_a_hand_with_no_tablet_shows_on_the_shared_screen_during_its_turn_only(group):
    running = Running(group, "color-match", {"ask": "never"}).deal()
    screen, theo = running.table_screen(), running.seat("Theo")
    assert Device.objects.exclude(seat=None).count() == 1

    assert {holder for holder, _ in hands_on(screen)} == {"0"}
    assert {holder for holder, _ in hands_on(theo)} == {"1"}
    for move in ("draw", "end"):
        assert screen.do("move", move=move)["ok"]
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
