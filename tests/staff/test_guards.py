"""Which connections get staff pages, and the headers on every response."""

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.test import AsyncClient, Client
from django.urls import include, path
from django.utils import timezone, translation

from sessions.staff.guards import for_tablets, same_origin, scope_may_be_staff

LAN_PEER, LAN_HOST = "192.168.1.30", "192.168.1.2:8000"


def unmarked(request):
    return HttpResponse(f"{timezone.get_current_timezone_name()} {translation.get_language()}")


@for_tablets
async def seat(request):
    return HttpResponse("a seat")


@for_tablets
def broken(request):
    raise RuntimeError("Maya")


urlpatterns = [
    path("", unmarked),
    path("open/", login_not_required(lambda request: HttpResponse())),
    path("seat/", seat),
    path("broken/", broken),
    path("", include("sessions.staff.urls")),
]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


def scope(peer="127.0.0.1", scheme=None, **headers):
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return {"client": [peer, 50000], "headers": pairs} | ({"scheme": scheme} if scheme else {})


def is_served(peer, secure=False, **headers):
    """The same connection, as a page and as a socket: the two must agree."""
    sent = {name.replace("_", "-"): value for name, value in headers.items()}
    status = Client().get("/open/", REMOTE_ADDR=peer, secure=secure, headers=sent).status_code
    socket = scope_may_be_staff(scope(peer, "wss" if secure else None, **headers))
    assert status == (200 if socket else 403)
    return socket


@pytest.mark.parametrize(
    ("peer", "headers", "served"),
    [
        ("127.0.0.1", {"host": "localhost:8000"}, True),
        ("127.0.0.1", {"host": "127.0.0.1"}, True),
        ("::1", {"host": "[::1]:8000"}, True),
        ("::ffff:127.0.0.1", {"host": "LOCALHOST"}, True),
        (LAN_PEER, {"host": LAN_HOST}, False),
        (LAN_PEER, {"host": "localhost"}, False),
        ("", {"host": "localhost"}, False),
        ("127.0.0.1", {"host": LAN_HOST}, False),
        ("127.0.0.1", {"host": "localhost.example.test"}, False),
        ("127.0.0.1", {"host": "127.0.0.1.example.test"}, False),
        ("127.0.0.1", {"host": "localhost", "x_forwarded_for": "127.0.0.1"}, False),
        ("127.0.0.1", {"host": "localhost", "forwarded": f"for={LAN_PEER}"}, False),
        (LAN_PEER, {"host": LAN_HOST, "x_forwarded_proto": "https"}, False),
    ],
)
def test_plain_http_serves_staff_only_on_this_computer(peer, headers, served):
    assert is_served(peer, **headers) is served


def test_https_serves_staff_anywhere():
    assert is_served(LAN_PEER, secure=True, host=LAN_HOST)


def test_staff_over_http_lifts_the_rule(settings):
    settings.STAFF_OVER_HTTP = True
    assert is_served(LAN_PEER, host=LAN_HOST)


def test_behind_a_proxy_nothing_is_local(settings):
    settings.PUBLIC_URL = "https://cards.school.test"
    assert not is_served("127.0.0.1", host="localhost")
    assert is_served("127.0.0.1", secure=True, host="cards.school.test")


@pytest.mark.parametrize(
    ("origin", "scheme", "same"),
    [
        ("http://laptop.test:8000", None, True),
        ("https://laptop.test:8000", "wss", True),
        ("http://laptop.test:8000", "wss", False),
        ("http://laptop.test:8001", None, False),
        ("http://other.test:8000", None, False),
        ("null", None, False),
        ("", None, False),
    ],
)
def test_a_socket_must_come_from_our_own_page(origin, scheme, same):
    assert same_origin(scope(scheme=scheme, host="laptop.test:8000", origin=origin)) is same


def test_a_tablet_at_the_front_door_is_sent_to_join():
    assert Client(REMOTE_ADDR=LAN_PEER).get("/").url == "/join/"


def test_a_password_sent_over_plain_wifi_is_turned_away_with_the_ways_in(owner):
    tablet = Client(REMOTE_ADDR=LAN_PEER, enforce_csrf_checks=True)
    response = tablet.post("/sign-in/", {"username": "owner"})
    assert response.status_code == 403
    for way in ("http://127.0.0.1", "HTTPS", "--staff-over-http"):
        assert way in response.text


def test_a_view_that_says_nothing_needs_a_sign_in(client):
    assert client.get("/?week=2").url == "/sign-in/?next=/%3Fweek%3D2"


def test_staff_pages_are_in_english_and_the_facilitators_time_zone(client_of, owner):
    owner.time_zone = "America/Denver"
    owner.save()
    with translation.override("es"):
        assert client_of(owner).get("/").text == "America/Denver en"
    assert timezone.get_current_timezone_name() == "UTC"


def test_a_tablets_view_never_loads_a_sign_in(owner, django_assert_num_queries):
    tablet = AsyncClient()
    tablet.force_login(owner)
    with django_assert_num_queries(0):
        response = async_to_sync(tablet.get)("/seat/")
    assert response.text == "a seat"
    assert not response.cookies


@pytest.mark.parametrize("url", ["/", "/sign-in/", "/seat/", "/nowhere/", "/broken/"])
def test_every_page_has_a_strict_policy_and_is_never_stored(url):
    response = Client(raise_request_exception=False).get(url, headers={"host": "localhost:8000"})
    policy = response["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert policy.endswith("connect-src 'self' ws://localhost:8000 wss://localhost:8000")
    assert "unsafe" not in policy
    assert response["Cache-Control"] == "no-store"


def test_static_files_may_be_cached(client, settings):
    settings.SERVESTATIC_USE_FINDERS = True
    response = client.head("/static/css/base.css")
    assert response.status_code == 200
    assert "no-store" not in response["Cache-Control"]


def test_a_malformed_host_stays_out_of_the_policy(client):
    response = client.get("/seat/", headers={"host": "a; script-src *"})
    assert response.status_code == 400
    assert "could not read that request" in response.text
    assert response["Content-Security-Policy"].endswith("connect-src 'self'")


def test_errors_get_one_plain_sentence_and_no_details():
    tablet = Client(raise_request_exception=False, enforce_csrf_checks=True)
    assert "We could not find that page." in tablet.get("/nowhere/").text
    assert "out of date" in tablet.post("/seat/").text
    crash = tablet.get("/broken/").text
    assert "Something went wrong" in crash
    assert "Maya" not in crash
