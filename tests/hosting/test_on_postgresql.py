import json
import re
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest
from redis import Redis

from tests.hosting.demos import demo_screens, play_a_short_session
from tests.hosting.laptops import Visitor, refusal
from tests.live.clients import take_a_step
from tests.server import ROOT, Server, circledeck
from tests.services import free_port, postgresql, program, redis, wait_until

pytestmark = pytest.mark.services

HOSTING = ROOT / "docs" / "hosting.md"
JUST_AFTER_A_SECOND = "2026-01-05 10:30:00.000400"


@pytest.fixture
def district(tmp_path):
    """The environment of a server on an empty PostgreSQL."""
    with postgresql() as url:
        yield {"DATABASE_URL": url, "CIRCLEDECK_DATA": tmp_path / "district"}


def race(rivals):
    """Screens on different processes make the same move at the same moment."""
    sent = [screen.send(screen.controls("play")[0]) for screen in rivals]
    return [screen.reply_to(message) for screen, message in zip(rivals, sent, strict=True)]


def subscribers(port):
    with Redis("127.0.0.1", port) as asked:
        return [count for _, count in asked.pubsub_numsub(*asked.pubsub_channels("*rooms"))]


def play_racing(screens, races):
    _console, table, *seats = screens
    while races:
        rival = next((seat for seat in seats[::2] if seat.controls("play")), None)
        if rival is None or not table.controls("play"):
            take_a_step(screens[::-1])
            continue
        before, races = table.version, races - 1
        assert sorted(reply["ok"] for reply in race([table, rival])) == [False, True]
        for screen in screens:
            screen.wait_until(lambda each, before=before: each.version > before)
        assert {screen.version for screen in screens} == {before + 1}


def test_one_table_is_played_over_two_processes_through_races_and_a_redis_restart(district):
    port = free_port()
    env = district | {"REDIS_URL": f"redis://127.0.0.1:{port}/0"}
    servers = [Server("demo", env=env), Server("demo", env=env)]
    with ExitStack() as stack:
        first_redis = stack.enter_context(redis(port))
        # Together, as a service manager would start them.
        with ThreadPoolExecutor() as starter:
            list(starter.map(stack.enter_context, servers))
        screens = stack.enter_context(demo_screens(servers[0].demo, [s.url for s in servers]))
        play_racing(screens, races=10)

        first_redis.kill()
        first_redis.wait()
        play_racing(screens, races=2)

        stack.enter_context(redis(port))
        wait_until(lambda: subscribers(port) == [2], servers[0].process)
        play_racing(screens, races=5)
        # The log goes when the session ends.
        with psycopg.connect(district["DATABASE_URL"]) as database:
            assert database.execute("SELECT count(*) FROM staff_facilitator").fetchone() == (1,)
            moves = "SELECT version FROM live_action WHERE name IN ('move', 'pick')"
            versions = [version for (version,) in database.execute(moves)]
        assert len(set(versions)) == len(versions) >= 17
        play_a_short_session(screens)
        assert [server.stop() for server in servers] == [0, 0]


def documented(command, file):
    line = re.search(f"^circledeck (manage {command} .*)$", HOSTING.read_text(), re.MULTILINE)[1]
    return [word.replace("records.json", str(file)) for word in line.split()]


def records_in(env, file):
    dumped = circledeck(*documented("dumpdata", file), env=env)
    assert dumped.returncode == 0, dumped.stderr
    # A dump cuts times to the millisecond, and the next one leaves out a fraction of zero.
    rows = json.loads(file.read_text().replace('.000Z"', 'Z"'))
    return {(row["model"], row["pk"]): row["fields"] for row in rows}


def test_a_laptops_data_moves_to_postgresql_as_documented(district, tmp_path):
    laptop, file = {"CIRCLEDECK_DATA": tmp_path / "laptop"}, tmp_path / "records.json"
    with Server("demo", "--data", tmp_path / "laptop") as old, demo_screens(old.demo) as screens:
        for _ in range(10):
            take_a_step(screens[::-1])
        version = screens[1].version
    with closing(sqlite3.connect(tmp_path / "laptop" / "circledeck.sqlite3")) as stored, stored:
        stored.execute("UPDATE roster_group SET created_at = ?", [JUST_AFTER_A_SECOND])
    on_the_laptop = records_in(laptop, file)

    assert circledeck("manage", "migrate", env=district).returncode == 0
    loaded = circledeck(*documented("loaddata", file), env=district)

    assert loaded.returncode == 0, loaded.stderr
    assert records_in(district, file) == on_the_laptop
    with Server(env=district) as new, demo_screens(old.demo, [new.url]) as screens:
        assert screens[1].version == version
        play_a_short_session(screens)
        administrator = Visitor(new.url).sign_in(*old.demo["sign in"].split())
        assert "pg_dump" in administrator.get("/settings/backups/").text
    assert "pg_dump" in refusal(circledeck("backup", file, env=district))


def test_postgresql_is_dumped_before_a_migration_or_not_migrated(district):
    assert circledeck("manage", "migrate", env=district).returncode == 0
    backward = ("manage", "migrate", "admin", "0002")

    assert "--no-copy" in refusal(circledeck(*backward, env=district | {"PATH": ""}))
    assert "Unapplying" in circledeck(*backward, env=district).stdout

    (dump,) = (district["CIRCLEDECK_DATA"] / "safety-copies").iterdir()
    as_sql = subprocess.check_output([program("pg_restore"), "--file=-", dump], text=True)
    assert "0003_logentry" in as_sql


def test_a_wrong_database_password_gets_one_sentence_without_it(district):
    wrong = district["DATABASE_URL"].replace("circledeck:", "circledeck:mistyped")
    serve = ("--host", "127.0.0.1", "--port", 0, "--no-browser")

    sentence = refusal(circledeck(*serve, env=district | {"DATABASE_URL": wrong}))

    assert "password authentication failed" in sentence
    assert "mistyped" not in sentence
