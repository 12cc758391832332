import socket
from urllib.parse import urlsplit

import pytest
from websockets.sync.client import connect

from tests.hosting.certificates import make_certificate
from tests.hosting.demos import demo_screens, play_a_short_session
from tests.hosting.laptops import Visitor
from tests.server import Server, circledeck


@pytest.mark.services
def test_with_a_certificate_a_session_is_run_from_another_device(tmp_path):
    certificate = make_certificate(tmp_path)
    https = ("--cert", certificate.chain, "--key", certificate.key)

    with Server("demo", "--data", tmp_path / "data", *https) as server:
        # The one mark of another device that a test on loopback can give.
        elsewhere = {"Host": "laptop.test"}
        staff = Visitor(server.url, certificate.trust).sign_in(*server.demo["sign in"].split())
        assert (
            Visitor(server.url, certificate.trust).get("/sign-in/", None, elsewhere).status == 200
        )
        with connect(
            f"wss://laptop.test{urlsplit(server.link).path}socket/",
            sock=socket.create_connection(("127.0.0.1", server.port)),
            ssl=certificate.trust,
            origin="https://laptop.test",
            additional_headers={"Cookie": "; ".join(f"{c.name}={c.value}" for c in staff.cookies)},
        ) as console:
            assert "Maya" in console.recv(60)
        with demo_screens(server.demo, ssl=certificate.trust) as screens:
            play_a_short_session(screens)

    assert {cookie.secure for cookie in staff.cookies} == {True}


def test_the_deployment_check_is_clean_with_a_public_address():
    env = {"CIRCLEDECK_PUBLIC_URL": "https://circledeck.example.org"}

    checked = circledeck("manage", "check", "--deploy", "--fail-level", "DEBUG", env=env)

    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr


def test_without_a_public_address_a_proxys_headers_are_not_believed(server):
    claims = {"Host": "laptop.test", "X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1"}

    assert Visitor(server.url).get("/sign-in/", headers=claims).status == 403
