import gzip
from urllib.request import Request

import pytest
from django.conf import settings

from tests.live.clients import web_client


@pytest.mark.parametrize("name", ["css/cards.css", "js/live/connection.js"])
def test_scripts_and_styles_are_compressed_for_browsers_that_ask(server, name):
    url, content = f"{server.url}/static/{name}", (settings.BASE_DIR / "static" / name).read_bytes()
    with web_client().open(Request(url, headers={"Accept-Encoding": "gzip"})) as answer:
        assert gzip.decompress(answer.read()) == content
        assert answer.headers["ETag"]
    with web_client().open(url) as answer:
        assert answer.read() == content


def test_pages_are_not_compressed(server):
    request = Request(f"{server.url}/join/", headers={"Accept-Encoding": "gzip"})
    with web_client().open(request) as answer:
        assert b"Join the game" in answer.read()
