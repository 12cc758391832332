import re

import pytest

from tests.hosting.certificates import make_certificate
from tests.hosting.demos import ANSWER, demo_screens, play_a_short_session
from tests.hosting.laptops import Visitor
from tests.server import ROOT, Server
from tests.services import free_port, nginx

pytestmark = pytest.mark.services


def documented_site(changes):
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    for documented, ours in changes.items():
        assert documented in site
        site = site.replace(documented, str(ours))
    return site


def test_a_session_is_played_through_nginx_as_documented(tmp_path):
    certificate, port = make_certificate(tmp_path), free_port()
    public = f"https://localhost:{port}"
    server = Server("demo", "--data", tmp_path / "data", env={"CIRCLEDECK_PUBLIC_URL": public})
    site = documented_site(
        {
            "127.0.0.1:8000": f"127.0.0.1:{server.port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "circledeck.example.org": "localhost",
            "/etc/ssl/circledeck/fullchain.pem": certificate.chain,
            "/etc/ssl/circledeck/privkey.pem": certificate.key,
        }
    )

    with nginx(site, port, tmp_path):
        with server:
            staff = Visitor(public, certificate.trust).sign_in(*server.demo["sign in"].split())
            assert "max-age" in staff.headers["Strict-Transport-Security"]
            assert {cookie.secure for cookie in staff.cookies} == {True}
            assert staff.get("/static/css/base.css").status == 200
            assert staff.get("/", headers={"Host": "elsewhere.test"}).status == 400
            # Past the proxy, a request from this machine gets no staff page over plain HTTP.
            direct = Visitor(server.url, certificate.trust).get(
                "/sign-in/", None, {"Host": "localhost"}
            )
            assert direct.url == f"{public}/sign-in/"

            assert server.link.startswith(public)
            with demo_screens(server.demo, ssl=certificate.trust) as screens:
                play_a_short_session(screens)
            assert ANSWER in staff.get("/search/?q=giraffes").text.replace("<mark>", "")

        seat_path = server.demo["seat Maya"].removeprefix(public)
        assert staff.get(seat_path).status == 502

    assert not any(seat_path in log.read_text() for log in tmp_path.glob("*.log"))
