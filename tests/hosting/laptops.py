"""Data folders as a facilitator's laptop has them, and a plain HTTP visitor to their servers."""

import shutil
import sqlite3
from contextlib import closing
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request

import pytest

from tests.factories import PASSWORD
from tests.live.clients import web_client
from tests.server import circledeck

FILL = """
from sessions.backups.upgrade import bring_up_to_date
from tests.factories import *
bring_up_to_date()
owner = FacilitatorFactory(username="owner", is_superuser=True)
group = GroupFactory(owner=owner, name="Tuesday group", children=["Maya", "Theo"])
ResponseFactory(session__group=group, child=group.current_children()[0])
"""


@pytest.fixture(scope="session")
def _laptop_to_copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("laptop")
    filled = circledeck("manage", "--data", folder, "shell", "-c", FILL)
    assert filled.returncode == 0, filled.stderr
    return folder


@pytest.fixture
def laptop(_laptop_to_copy, tmp_path):
    """A SQLite data folder with an administrator, "owner", and her group."""
    return shutil.copytree(_laptop_to_copy, tmp_path / "Ona’s laptop #1")


def database_in(folder):
    return folder / "circledeck.sqlite3"


def query(file, sql):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(sql).fetchall()


def contents(file):
    with closing(sqlite3.connect(file)) as database:
        return list(database.iterdump())


def group_names(file):
    return [name for (name,) in query(file, "SELECT name FROM roster_group ORDER BY id")]


def mark_as_newer(file):
    query(file, "INSERT INTO django_migrations VALUES (NULL, 'records', '0999_future', '2099')")


def refusal(finished):
    """The one plain sentence of a command that failed."""
    assert (finished.returncode, finished.stdout) == (1, ""), finished.stdout + finished.stderr
    (sentence,) = finished.stderr.splitlines()
    return sentence


class Visitor:
    """Keeps cookies and follows redirects. `status`, `url`, `headers`, `text`: the last answer."""

    def __init__(self, base, tls=None):
        self.base, self._opener = base, web_client(tls)
        self.cookies = next(h.cookiejar for h in self._opener.handlers if hasattr(h, "cookiejar"))

    def get(self, path, body=None, headers=None):
        try:
            answer = self._opener.open(Request(self.base + path, body, headers or {}), timeout=60)
        except HTTPError as error:
            answer = error
        with answer:
            self.status, self.url, self.headers = answer.status, answer.url, answer.headers
            self.content = answer.read()
        return self

    @property
    def text(self):
        return self.content.decode()

    def post(self, path, fields, headers=None):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        body = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        return self.get(path, body, {"Origin": self.base, **(headers or {})})

    def sign_in(self, username="owner", password=PASSWORD):
        self.get("/sign-in/")
        self.post("/sign-in/", {"username": username, "password": password, "next": "/settings/"})
        assert self.url.endswith("/settings/"), self.text
        return self
