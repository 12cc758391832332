from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import F
from django.test import RequestFactory

from sessions.staff import guesses, throttle
from sessions.staff.models import Failure
from tests.factories import PASSWORD, FacilitatorFactory
from tests.staff.steps import is_signed_in, new_browser, sign_in

pytestmark = pytest.mark.django_db


def guess_wrong(username, times, **extra):
    stranger = new_browser()
    return [sign_in(stranger, username, "wrong", **extra).status_code for _ in range(times)]


def test_signing_in_ignores_the_case_of_the_username_and_signing_out_ends_it(client, owner):
    assert sign_in(client, " Owner").url == "/"
    assert client.get("/sign-out/").status_code == 405
    assert is_signed_in(client)
    client.post("/sign-out/")
    assert not is_signed_in(client)


@pytest.mark.parametrize("typed", ["élise", "ÉLISE", "e\u0301lise"])
def test_the_case_of_an_accented_letter_does_not_count_either(client, typed):
    FacilitatorFactory(username="Élise")
    assert sign_in(client, typed).status_code == 302


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite let them be made.")
def test_older_accounts_that_differ_only_in_case_all_get_in(client):
    first, second, third = (FacilitatorFactory(username=n) for n in ("Éloïse", "éloïse", "ÉloÏse"))
    third.set_password("another one")
    third.save()

    def who(*details):
        return sign_in(new_browser(), *details).wsgi_request.user

    assert [who("Éloïse"), who("éloïse"), who("éloïse", "another one")] == [first, second, third]


def test_a_page_of_whoever_was_here_before_leads_home(client_of, outsider, group):
    laptop, theirs = client_of(outsider), f"/groups/{group.pk}/"
    assert laptop.get(theirs, headers={"referer": "http://localhost/sign-in/?next=/"}).url == "/"
    assert laptop.get(theirs).status_code == 404


def test_the_address_of_a_refused_form_leads_home(client_of, owner, group):
    from_sign_in = {"referer": "http://localhost/sign-in/?next=/"}
    assert client_of(owner).get(f"/groups/{group.pk}/share/", headers=from_sign_in).url == "/"


@pytest.mark.parametrize(
    ("asked", "reached"), [("/settings/", "/settings/"), ("//other.test/", "/")]
)
def test_signing_in_goes_on_only_to_our_own_pages(client, owner, asked, reached):
    assert sign_in(client, "owner", query_params={"next": asked}).url == reached


@pytest.mark.parametrize(
    ("username", "password"),
    [("owner", "wrong"), ("nobody", PASSWORD), ("own\0er", PASSWORD), ("o" * 999, "x"), ("", "")],
)
def test_bad_details_get_a_message(client, owner, username, password):
    response = sign_in(client, username, password)
    assert response.context["form"].errors
    assert not is_signed_in(client)


def test_after_too_many_guesses_even_the_right_password_has_to_wait(client, owner):
    assert guess_wrong("OWNER", guesses.TRIES + 1) == [200] * guesses.TRIES + [429]
    assert "Wait 10 minutes" in sign_in(client, "owner").text
    Failure.objects.update(at=F("at") - timedelta(minutes=guesses.WINDOW_MINUTES))
    assert sign_in(client, "owner").status_code == 302


def test_guesses_at_one_account_do_not_stop_a_colleague_at_that_address(client, owner, colleague):
    guess_wrong("owner", guesses.TRIES + 1)
    assert sign_in(client, "colleague").status_code == 302


def test_guessing_from_many_addresses_is_limited_too(owner, monkeypatch):
    monkeypatch.setattr(guesses, "TRIES_FOR_AN_ACCOUNT", 2)
    statuses = [guess_wrong("owner", 1, REMOTE_ADDR=f"127.0.0.{n}")[0] for n in (1, 2, 3)]
    assert statuses == [200, 200, 429]


def test_nobody_can_lock_a_facilitator_out_of_their_usual_browser(client, owner, monkeypatch):
    monkeypatch.setattr(guesses, "TRIES_FOR_AN_ADDRESS", guesses.TRIES)
    sign_in(client, "owner")
    client.post("/sign-out/")
    guess_wrong("owner", guesses.TRIES)
    assert sign_in(client, "somebody-else").status_code == 429
    assert sign_in(client, "owner").status_code == 302


def test_the_usual_browser_has_a_limit_of_its_own(client, owner):
    sign_in(client, "owner")
    client.post("/sign-out/")
    statuses = [sign_in(client, "owner", "wrong").status_code for _ in range(guesses.TRIES + 1)]
    assert statuses[-2:] == [200, 429]


def test_a_right_password_counts_against_nobody(client, owner):
    sign_in(client, "owner")
    assert not Failure.objects.exists()


def test_a_guess_counts_while_it_is_still_being_checked(monkeypatch):
    monkeypatch.setattr(guesses, "TRIES", 1)
    request = RequestFactory().post("/")
    with guesses.limited(request, "password", "owner"), pytest.raises(ValidationError):
        guesses.limited(request, "password", "owner").__enter__()


def test_failures_keep_no_names_and_are_forgotten_after_a_day():
    throttle.record_failure("old")
    Failure.objects.update(at=F("at") - timedelta(days=1, seconds=1))
    throttle.record_failure("owner 192.168.1.30")
    assert "owner" not in Failure.objects.get().bucket
    assert throttle.blocked("owner 192.168.1.30", limit=1, seconds=60)
    assert not throttle.blocked("owner 192.168.1.30", limit=2, seconds=60)
    assert not throttle.blocked("old", limit=1, seconds=60)


@pytest.mark.parametrize(
    ("peer", "address"),
    [("10.0.0.9", "10.0.0.9"), ("::ffff:10.0.0.9", "10.0.0.9"), ("2001:db8::1:2", "2001:db8::/64")],
)
def test_a_device_cannot_pass_for_another_by_a_header_or_a_spare_address(peer, address):
    request = RequestFactory().get("/", REMOTE_ADDR=peer, headers={"x-forwarded-for": "10.0.0.1"})
    assert throttle.client_address(request) == address
