"""The computer's clock is set back. `time.monotonic` goes on, except while the computer sleeps."""

import time
from datetime import timedelta

import pytest
import time_machine

from sessions.staff import invitations
from sessions.staff.guesses import TRIES
from sessions.staff.sign_ins import signed_in
from tests.live.rooms import Running
from tests.staff.steps import is_signed_in, new_browser, sign_in


class Clock:
    def __init__(self, traveller, monkeypatch):
        self._traveller, self._awake = traveller, 0
        monotonic = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: monotonic() + self._awake)

    def set_back(self, minutes):
        self.sleep(-minutes)

    def sleep(self, minutes):
        self._traveller.shift(timedelta(minutes=minutes))

    def wait(self, minutes):
        self.sleep(minutes)
        self._awake += minutes * 60


@pytest.fixture
def clock(monkeypatch):
    with time_machine.travel(time.time()) as traveller:
        yield Clock(traveller, monkeypatch)


@pytest.fixture
def laptop(clock, client_of, owner):
    return client_of(owner)


def test_a_record_does_not_open_two_idle_hours_later(clock, laptop, group):
    clock.set_back(180)
    laptop.get("/")
    clock.sleep(120)

    answer = laptop.get(f"/children/{group.current_children()[0].pk}/")

    assert answer.get("Location", "").startswith("/sign-in/")


def test_a_sign_in_that_lapsed_unnoticed_is_not_brought_back(clock, laptop):
    clock.wait(120)
    clock.set_back(115)

    assert not signed_in([laptop.session.session_key])
    assert not is_signed_in(laptop)


def test_a_small_correction_signs_nobody_out_and_gives_no_extra_time(clock, laptop):
    clock.set_back(8)
    assert is_signed_in(laptop)
    clock.sleep(31)
    assert not is_signed_in(laptop)


def test_play_goes_on_keeping_a_leader_through_a_small_correction(clock, laptop, group):
    running = Running(group).deal()
    for on in (True, False, True):
        clock.wait(50)
        assert running.seat("Maya").do("break", on=on)["ok"]
        clock.set_back(3)
        assert signed_in([laptop.session.session_key])


def test_play_that_lies_in_the_future_keeps_nobody(clock, laptop, group):
    running = Running(group).deal()
    clock.sleep(80)
    running.seat("Maya").do("break", on=True)
    clock.set_back(75)
    clock.sleep(40)

    assert not is_signed_in(laptop)


def test_play_keeps_a_sign_in_that_was_made_afterward(clock, client_of, owner, group):
    running = Running(group).deal()
    clock.set_back(180)
    laptop = client_of(owner)
    running.seat("Maya").do("break", on=True)
    clock.wait(80)

    assert is_signed_in(laptop)


def test_a_lock_out_holds_and_still_ends_after_ten_minutes(clock, owner):
    browser = new_browser()
    for _ in range(TRIES):
        sign_in(browser, "owner", "wrong")
    clock.set_back(180)
    assert sign_in(browser, "owner").status_code == 429

    clock.wait(11)

    assert sign_in(browser, "owner").status_code == 302


def test_an_invitation_never_has_more_than_its_seven_days_left(clock, owner):
    token = invitations.invite("Nia", by=owner)
    clock.set_back(5)
    assert invitations.find(token)
    clock.set_back(365 * 24 * 60)
    assert not invitations.find(token)
