"""A browser's history keeps addresses and titles. None may hold a child's name or typed words."""

from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import parse_qs, unquote_plus, urldefrag, urljoin, urlsplit

import lxml.html
import pytest
from django.db import transaction
from django.urls import Resolver404, resolve

from questions.models import Deck, Question
from sessions.plans.models import Week
from sessions.records.models import Response
from sessions.roster.models import Child, Goal, Group
from sessions.staff.models import Facilitator
from tests.live.clients import PATIENCE
from tests.route_table import PAGES
from tests.route_table.live import LIVE_SCREENS
from tests.safeforms.test_every_route import NOT_SENT, completed, name_of
from tests.test_routes import cast  # noqa: F401

NAME = "Zadie"
ADDRESSES = "//@href | //@src | //@action | //@formaction | //@hx-get | //@hx-post | //@hx-push-url"
ONE_LINE = ".//input[not(@type) or @type='text' or @type='search'][@name]"
TYPED = f"{ONE_LINE} | .//textarea[@name]"
SUBMITS = f"{ONE_LINE} | .//button[not(@type='button')] | .//input[@type='submit']"


@pytest.fixture
def planted(cast):  # noqa: F811
    """The name is in every kind of text that might title a page."""
    Child.objects.filter(name=NAME).update(legal_name=f"{NAME} Ames", teacher=f"{NAME}’s aunt")
    Group.objects.update(name=f"{NAME} and friends")
    Deck.objects.filter(pk=cast.ids["deck"]).update(name=f"For {NAME}")
    Question.objects.update(topic=f"{NAME} at home", text=f"What helps {NAME}?")
    Goal.objects.update(text=f"{NAME} waits")
    Week.objects.update(objective=f"Include {NAME}")
    Response.objects.update(jot=f"{NAME} said so")
    return cast


def leaks_in(body):
    """What a page would put into the history, now or when it is used."""
    page = lxml.html.fromstring(body)
    kept = [*page.xpath("/html/head/title/text()"), *map(unquote_plus, page.xpath(ADDRESSES))]
    # A part of a page comes by script, which also sends its forms.
    for form in page.forms if page.xpath("/html/head/title") else []:
        if form.method == "GET":
            kept += form.xpath(".//@value")
            if form.xpath(TYPED) and form.xpath(SUBMITS):
                kept.append(f"a GET form that {NAME} can be typed into")
    return {text.strip() for text in kept if NAME.lower() in text.lower()}


class Walk:
    """Opens pages, follows their links and redirects, and sends their forms with the name."""

    def __init__(self, browser, left_out):
        self.browser, self.left_out = browser, left_out
        self.seen, self.leaks = set(), set()

    def is_new(self, method, address):
        parts = urlsplit(address)
        try:
            name = name_of(address)
        except Resolver404:
            return False
        query = parse_qs(parts.query)
        kind = method, resolve(parts.path).route, frozenset(query), str(query.get("as"))
        if parts.netloc or name in self.left_out or kind in self.seen:
            return False
        self.seen.add(kind)
        return True

    def open(self, address):
        if self.is_new("GET", address):
            self.read(address, self.browser.get(address))

    def send(self, address, form):
        typed = {field.name: NAME for field in form.xpath(TYPED)}
        for button in form.xpath(".//*[@type='submit'][@name] | .//button[@name]") or [{}]:
            pressed = {button.get("name", "button"): button.get("value", "")}
            kind = "POST", name_of(address), *pressed, form.get("id"), form.get("class")
            if kind in self.seen or name_of(address) in self.left_out:
                continue
            self.seen.add(kind)
            with transaction.atomic():
                self.read(address, self.browser.post(address, completed(form) | typed | pressed))
                transaction.set_rollback(True)

    def read(self, address, answer):
        if location := answer.get("Location"):
            if NAME.lower() in unquote_plus(location).lower():
                self.leaks.add(f"{name_of(address)} leads to {location}")
            self.open(urljoin(address, location))
        elif "html" in answer.get("Content-Type", "") and (body := answer.getvalue().strip()):
            self.leaks |= {f"{name_of(address)}: {leak}" for leak in leaks_in(body)}
            page = lxml.html.fromstring(body)
            for link in page.xpath("//a/@href"):
                self.open(urldefrag(urljoin(address, link)).url)
            for form in page.xpath("//form[@method='post']"):
                self.send(urljoin(address, form.get("action", "")), form)


@pytest.mark.parametrize("role", ["owner", "administrator"])
@pytest.mark.slow
def test_no_page_puts_a_name_into_a_title_or_an_address(planted, client_of, role):
    live = {name_of(path.format(**planted.ids)) for path in LIVE_SCREENS}
    left_out = {*NOT_SENT, *live, "staff:change-password", "admin:logout"}
    walk = Walk(client_of(Facilitator.objects.get(username=role)), left_out)
    theirs = [path for path, who in PAGES.items() if who[role] == "in"]

    for path in theirs if role == "owner" else [p for p in theirs if PAGES[p]["owner"] != "in"]:
        walk.open(path.format(**planted.ids))

    assert not walk.leaks, "\n".join(sorted(walk.leaks))
    assert walk.browser.get("/settings/").status_code == 200, "The walk signed itself out."
    assert len(walk.seen) > 40


def test_nor_does_a_live_screen(server, planted):
    leaks = {}
    for template in LIVE_SCREENS:
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
            connection.request(
                "GET", template.format(**planted.ids), None, planted.headers("owner")
            )
            answer = connection.getresponse()
            if "html" in answer.headers.get("Content-Type", "") and (body := answer.read()):
                leaks[template] = leaks_in(body)

    assert leaks
    assert not any(leaks.values()), leaks
