import stat
import sys

import pytest
from websockets import ConnectionClosed

from tests.factories import PASSWORD
from tests.hosting.laptops import Visitor, database_in, query, refusal
from tests.live.clients import Screen
from tests.live.rooms import Running
from tests.server import Server, circledeck


def test_the_first_run_opens_the_browser_on_a_link_that_works(tmp_path):
    folder, browser = tmp_path / "new" / "data", tmp_path / "browser.py"
    browser.write_text("import sys; print('browser opened', sys.argv[1])")
    env = {"BROWSER": f"{sys.executable} {browser} %s"}

    with Server("--data", folder, env=env, browser=True) as server:
        opened = server.wait_for(r"browser opened (\S+)")[1]
        welcome = Visitor(opened).get("")
        modes = {stat.S_IMODE(path.stat().st_mode) for path in [folder, *folder.glob("*sqlite3")]}

    assert opened == server.link
    assert (welcome.status, 'name="username"' in welcome.text) == (200, True)
    assert modes == {0o700, 0o600}
    assert query(database_in(folder), "SELECT 1 FROM questions_deck WHERE key = 'anger'")


def test_a_second_server_on_one_folder_is_refused_until_the_first_dies(laptop):
    with Server("--data", laptop) as first:
        second = circledeck("--data", laptop, "--host", "127.0.0.1", "--port", 0, "--no-browser")
        assert "already running" in refusal(second)
        visitor = Visitor(first.url).sign_in()

        first.kill()
        first.start()

        assert visitor.get("/settings/").url.endswith("/settings/")


def test_staff_over_http_opens_sign_in_to_other_devices_with_a_warning(laptop, server):
    tablet = {"Host": "laptop.test"}
    assert Visitor(server.url).get("/sign-in/", headers=tablet).status == 403

    with Server("--data", laptop, "--staff-over-http") as lifted:
        assert Visitor(lifted.url).get("/sign-in/", headers=tablet).status == 200

    assert "Warning:" in lifted.output


def test_requests_and_crashes_leave_no_names_or_links_in_the_log(laptop):
    # A stored value that cannot be read back, so that the error's own message quotes it.
    query(database_in(laptop), "UPDATE staff_facilitator SET time_zone = 'Maya'")

    with Server("--data", laptop) as server:
        visitor = Visitor(server.url).get("/sign-in/")
        visitor.get("/s/Maya/").get("/join/Maya").get("/welcome/Maya/?name=Maya")
        visitor.get("/sign-in/?Maya", b"no=csrf").get("/", headers={"Host": "Maya!"})
        visitor.post("/sign-in/", {"username": "owner", "password": PASSWORD})
        assert visitor.status == 500

    assert "ZoneInfoNotFoundError" in server.output
    assert "maya" not in server.output.lower()


def test_a_socket_message_past_the_limit_closes_only_that_socket(server, group):
    link = server.url + Running(group).seat("Maya").path
    with Screen(link) as flooding, Screen(link) as other:
        flooding.socket.send("x" * 256 * 1024)
        assert flooding.do("break")["ok"]

        with pytest.raises(ConnectionClosed):
            flooding.tap({"do": "x" * 256 * 1024})

        assert other.do("break", on=True)["ok"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_staff_pages_stay_on_loopback_when_tablets_get_one_address(laptop):
    with Server("--data", laptop, "--host", "127.0.0.2") as server:
        assert Visitor(f"http://127.0.0.2:{server.port}").get("/join/").status == 200
        assert Visitor(server.link).get("").url == f"{server.url}/sign-in/?next=/"
