from datetime import timedelta

import pytest
from django.db import OperationalError, connection

from sessions.staff.models import Facilitator
from sessions.staff.sign_ins import note_play, signed_in
from tests.live.rooms import Running
from tests.staff.steps import is_signed_in, let_minutes_pass

FROM_SCRIPT = {"hx-request": "true"}


def play(lasting=timedelta(hours=1)):
    note_play(Facilitator.objects.all(), lasting)


@pytest.fixture
def laptop(client_of, owner):
    return client_of(owner)


def test_a_sign_in_ends_after_thirty_idle_minutes(laptop):
    for _ in range(2):
        let_minutes_pass(29)
        assert is_signed_in(laptop)
    let_minutes_pass(31)
    assert not is_signed_in(laptop)


@pytest.mark.parametrize(("method", "lasts"), [("get", False), ("post", True)])
def test_typing_is_activity_and_polling_is_not(laptop, method, lasts):
    let_minutes_pass(20)
    getattr(laptop, method)("/still-here/", headers=FROM_SCRIPT)
    let_minutes_pass(20)
    assert is_signed_in(laptop) is lasts


def test_play_keeps_a_sign_in_and_the_idle_time_starts_after_it(laptop, owner):
    key = laptop.session.session_key
    for _ in range(3):
        play()
        let_minutes_pass(55)
    assert signed_in([key]) == {key: owner.pk}
    play(lasting=timedelta())
    assert laptop.get("/still-here/", headers=FROM_SCRIPT).json()["secondsLeft"] > 29 * 60
    let_minutes_pass(31)
    assert not is_signed_in(laptop)


@pytest.mark.parametrize("played_on_friday", [False, True])
def test_play_does_not_bring_back_a_sign_in_that_had_lapsed(laptop, played_on_friday):
    if played_on_friday:
        play()
    let_minutes_pass(3 * 24 * 60 if played_on_friday else 31)

    play()
    play()

    assert not signed_in([laptop.session.session_key])
    assert not is_signed_in(laptop)


def test_somebody_elses_activity_ends_no_sign_in_that_play_keeps(laptop, client_of, colleague):
    play()
    let_minutes_pass(80)
    client_of(colleague)
    assert is_signed_in(laptop)


@pytest.mark.django_db(transaction=True)
def test_signing_out_works_on_a_full_disk(laptop):
    def full_disk(execute, sql, *rest):
        if sql.startswith(("UPDATE", "DELETE", "INSERT")):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(full_disk):
        assert "Sign in" in laptop.post("/sign-out/", follow=True).text
    assert not is_signed_in(laptop)


@pytest.mark.django_db(transaction=True)
def test_pages_can_still_be_read_when_activity_cannot_be_stored(laptop):
    def full_disk(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    let_minutes_pass(5)
    with connection.execute_wrapper(full_disk):
        assert is_signed_in(laptop)


def test_an_autosave_after_sign_out_is_refused_rather_than_redirected(laptop):
    let_minutes_pass(31)
    assert laptop.post("/settings/", headers=FROM_SCRIPT).status_code == 401


@pytest.mark.parametrize(
    ("referer", "next_page"),
    [("http://localhost/settings/", "/settings/"), ("http://other.test/x", "/"), ("//[", "/")],
)
def test_a_form_posted_after_sign_out_leads_back_to_its_page(laptop, referer, next_page):
    let_minutes_pass(31)
    response = laptop.post("/settings/password/", headers={"referer": referer})
    assert response.url == f"/sign-in/?next={next_page}"


def test_sockets_learn_of_every_sign_in_in_two_queries(
    client_of, owner, colleague, django_assert_num_queries
):
    expected = {client_of(each).session.session_key: each.pk for each in (owner, owner, colleague)}
    with django_assert_num_queries(2):
        assert signed_in([*expected, "made-up"]) == expected


@pytest.mark.parametrize("ending", ["sign-out", "deactivation", "new password", "idleness"])
def test_sockets_learn_that_a_sign_in_has_ended(laptop, owner, ending):
    key = laptop.session.session_key
    let_minutes_pass(20)
    assert signed_in([key])
    match ending:
        case "sign-out":
            laptop.post("/sign-out/")
        case "deactivation":
            owner.is_active = False
        case "new password":
            owner.set_password("another one")
        case "idleness":
            let_minutes_pass(11)
    owner.save()
    assert signed_in([key]) == {}


def test_a_session_keeps_its_leaders_signed_in_only_while_it_is_played(
    laptop, client_of, group, colleague, outsider
):
    browsers = laptop, client_of(colleague), client_of(outsider)
    running = Running(group).deal()
    let_minutes_pass(80)
    assert [is_signed_in(each) for each in browsers] == [True, True, False]

    running.end()
    let_minutes_pass(31)
    assert not any(map(is_signed_in, browsers))


def test_a_tap_on_monday_does_not_revive_fridays_sign_in(laptop, group):
    running = Running(group).deal()
    let_minutes_pass(3 * 24 * 60)
    running.room.leaders_kept_at = 0

    assert running.seat("Maya").do("break", on=True)["ok"]

    assert not is_signed_in(laptop)
