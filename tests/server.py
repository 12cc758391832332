"""The real `circledeck` command, in a process of its own."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client

from tests.chromium import TABLET_HOST
from tests.seeds import VARIABLE as SEED_VARIABLE
from tests.services import PATIENCE, free_port

ROOT = Path(__file__).parent.parent
CIRCLEDECK = (str(Path(sys.executable).with_name("circledeck")),)
LAST_LINE = r"^(?:console:|Open|Make your account at) (\S+)\n"


def user_environment(**variables):
    """The environment without what would slow a start, or what the tests set besides the seed."""
    ours = ("CIRCLEDECK_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
    kept = {
        name: value
        for name, value in os.environ.items()
        if name == SEED_VARIABLE or not name.startswith(ours)
    }
    return kept | {name: str(value) for name, value in variables.items()}


def circledeck(*args, env=None, **options):
    """Run a command that ends by itself."""
    return subprocess.run(
        [*CIRCLEDECK, *map(str, args)],
        cwd=ROOT,
        env=user_environment(**{"CIRCLEDECK_DATA": settings.DATA_DIR, **(env or {})}),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        **options,
    )


def on_test_database():
    """The variables that put a server on this process's test database, with the same key."""
    chosen = connection.settings_dict
    if connection.vendor == "sqlite":
        url = f"sqlite:///{quote(str(chosen['NAME']))}"
    else:
        account = f"{quote(chosen['USER'])}:{quote(chosen['PASSWORD'], safe='')}"
        url = f"postgres://{account}@{chosen['HOST']}:{chosen['PORT']}/{chosen['NAME']}"
    return {
        "DATABASE_URL": url,
        "CIRCLEDECK_DATA": settings.DATA_DIR,
        "DJANGO_SETTINGS_MODULE": "tests.server_settings",
    }


class Server:
    """`with Server("demo", "--data", folder) as server:` serves on a free loopback port."""

    def __init__(self, *args, env=None, command=CIRCLEDECK, cwd=ROOT, browser=False):
        self.port = free_port()
        scheme = "https" if "--cert" in args else "http"
        self.url = f"{scheme}://127.0.0.1:{self.port}"
        self.tablet_url = f"{scheme}://{TABLET_HOST}:{self.port}"
        self.output = ""
        self.process = None
        flags = ["--port", self.port]
        flags += [] if "--host" in args else ["--host", "127.0.0.1"]
        flags += [] if browser else ["--no-browser"]
        self._command = [str(part) for part in (*command, *args, *flags)]
        self._env = user_environment(**(env or {}))
        self._cwd = cwd
        self._printed = threading.Condition()
        assert "--data" in args or "CIRCLEDECK_DATA" in self._env, "Never the user's own folder"

    def start(self):
        """Returns once it listens. `link` is then the address that a browser would open."""
        self._started_at, self._ended = len(self.output), False
        self.process = subprocess.Popen(
            self._command,
            cwd=self._cwd,
            env=self._env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        try:
            self.link = self.wait_for(LAST_LINE)[1]
        except BaseException:
            self.kill()
            raise
        return self

    def wait_for(self, pattern):
        """The match of a pattern in what was printed since the last start."""

        def search():
            return re.search(pattern, self.output[self._started_at :], re.MULTILINE)

        with self._printed:
            self._printed.wait_for(lambda: search() or self._ended, PATIENCE)
        assert search(), f"The server never printed {pattern}:\n{self.output}"
        return search()

    @property
    def demo(self):
        """The demo's lines: {"sign in": "demo PASSWORD", "seat Maya": URL, "table": URL, ...}."""
        lines = r"^(sign in|seat [^:]+|table|console): (.+)$"
        return dict(re.findall(lines, self.output[self._started_at :], re.MULTILINE))

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self._reader.join()

    def kill(self):
        self.stop(signal.SIGKILL)

    def restart(self):
        """On the same port, whether or not it is still running."""
        self.stop()
        return self.start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                with self._printed:
                    self.output += line
                    self._printed.notify_all()
        with self._printed:
            self._ended = True
            self._printed.notify_all()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
        print(self.output)


class SharedServer(Server):
    """Serves the tests' database, from `begin` until `drain`. See server_application.py."""

    def __init__(self):
        settings_module = {"DJANGO_SETTINGS_MODULE": "tests.shared_server_settings"}
        super().__init__(env=on_test_database() | settings_module)

    def begin(self, seed):
        self._env[SEED_VARIABLE] = seed  # In case the test restarts it.
        self._post(f"/tests/begin?{quote(seed)}")

    def drain(self):
        """Returns once no request, socket or sweep is using the database, and none can start to."""
        self._post("/tests/drain")

    def _post(self, path):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as http:
            http.request("POST", path)
            assert http.getresponse().status == 204


@pytest.fixture(scope="session")
def _shared_server(django_db_setup, django_db_blocker):
    with SharedServer() as shared:
        # It has installed the starter decks, which only the first test would see.
        with django_db_blocker.unblock():
            call_command("flush", interactive=False, verbosity=0)
        yield shared


@pytest.fixture
def server(_shared_server, transactional_db):
    """A real server that sees what factories make. Tests share it, so leave it running."""
    already_printed = len(_shared_server.output)
    _shared_server.begin(settings.SEED)
    yield _shared_server
    _shared_server.drain()  # `transactional_db` empties the tables next.
    print(_shared_server.output[already_printed:], end="")


def session_cookie(facilitator):
    client = Client()
    client.force_login(facilitator)
    return settings.SESSION_COOKIE_NAME, client.cookies[settings.SESSION_COOKIE_NAME].value


def sign_in(page, server, facilitator):
    """Sign the page's browser in at `server.url`, without the form and without opening a page."""
    name, value = session_cookie(facilitator)
    page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
