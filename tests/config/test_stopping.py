import signal

import pytest

from tests.hosting.demos import demo_screens
from tests.hosting.laptops import Visitor
from tests.live.clients import take_a_step
from tests.server import Server


@pytest.mark.services
def test_the_demo_stops_cleanly_with_sockets_open_and_goes_on_where_it_was(tmp_path):
    with Server("demo", env={"CIRCLEDECK_DATA": tmp_path}) as server:
        lines, version = server.demo, None
        for how in (signal.SIGINT, signal.SIGTERM):
            with demo_screens(server.demo) as screens:
                before = screens[1].version
                assert version in (None, before)
                version = take_a_step(screens[::-1]).version
                assert version > before
                Visitor(server.url).get("/join/")

                assert server.stop(how) == 0

            assert server.output.endswith(f"console: {lines['console']}\n")
            assert server.start().demo == lines

    assert "Traceback" not in server.output
    assert list(lines)[0::5] == ["sign in", "table"]
    assert not (tmp_path / "circledeck.sqlite3").exists()
    assert not list(tmp_path.glob("*/*-wal"))
