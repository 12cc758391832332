"""Plays the demo's open session, wherever it is served."""

from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from tests.live.clients import Screen, sign_in_cookie, take_a_step

ANSWER = "I count purple giraffes"


@contextmanager
def demo_screens(lines, bases=None, ssl=None, query=""):
    """The console, the table screen and four seats, dealt out over `bases` in turn."""
    links = [lines["console"], lines["table"], *(lines[k] for k in lines if k.startswith("seat"))]
    bases = bases or ["{0.scheme}://{0.netloc}".format(urlsplit(links[0]))]
    cookie = sign_in_cookie(bases[0], *lines["sign in"].split(), ssl)
    with ExitStack() as stack:
        paths = [urlsplit(link)._replace(scheme="", netloc="", query=query) for link in links]
        urls = [bases[n % len(bases)] + path.geturl() for n, path in enumerate(paths)]
        yield [
            stack.enter_context(Screen(url, None if n else cookie, ssl))
            for n, url in enumerate(urls)
        ]


def play_a_short_session(screens):
    """Some turns, a typed answer that the table screen never gets, and the end."""
    console, table, *seats = screens
    while table.phase != "question":
        take_a_step([*seats, table, console])
    child = next(seat for seat in seats if seat.controls("said"))
    response = child.controls("said")[0]["response"]
    assert child.do("type", response=response, answer=ANSWER)["ok"]
    for screen in screens:
        screen.wait_until(lambda each: each.version == child.version)
    for _ in range(10):
        take_a_step([*seats, table, console])
    assert ANSWER not in "".join(table.received)
    assert console.do("read", response=response)["ok"]
    assert console.do("end")["ok"]
