"""A short run in Safari's engine and in Firefox. `make test-browsers` runs this."""

import shutil
import socket
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from sessions.live.models import Device
from tests.browser.room import STEP
from tests.browser.words import ask, eventually, expect_stored, points_in_each_line
from tests.factories import PASSWORD
from tests.live.rooms import Running
from tests.server import user_environment
from tests.services import PATIENCE

# Selenium's own WebKit class sets off this warning.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

WATCH_FOR_FAULTS = """
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""


def webkit(env, dead_end):
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    # The sandbox needs rights that a container lacks, and there is no graphics card.
    env |= {"WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
    return webdriver.WebKitGTK(options, service)


def firefox(env, dead_end):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    # Firefox calls home by itself. All but loopback goes to a port where nothing listens.
    proxy = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "failover_direct": False}
    for name, value in (
        proxy | {"http_port": dead_end, "ssl_port": dead_end, "allow_bypass": False}
    ).items():
        options.set_preference(f"network.proxy.{name}", value)
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=env)
    return webdriver.Firefox(options, service)


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        # WebKit's driver can return before the page's scripts have run.
        self.until(lambda: self.driver.execute_script("return document.readyState") == "complete")
        self.until(lambda: not self.driver.find_elements(By.CSS_SELECTOR, "body[aria-busy]"))
        self.driver.execute_script(WATCH_FOR_FAULTS)
        return self

    def until(self, holds):
        stale = [StaleElementReferenceException]
        try:
            return WebDriverWait(self.driver, PATIENCE, 0.05, stale).until(lambda _: holds())
        except TimeoutException:
            words = self.driver.execute_script("return document.body.innerText")
            pytest.fail(f"Waited in vain on {self.driver.current_url}, which says:\n{words}")

    def shown(self, selector):
        return [
            each
            for each in self.driver.find_elements(By.CSS_SELECTOR, selector)
            if each.is_displayed()
        ]

    def find(self, selector):
        return self.until(lambda: self.shown(selector))[0]

    def tap(self, selector, text=""):
        def tapped():
            control = next((each for each in self.shown(selector) if text in each.text), None)
            return control and control.click() is None

        self.until(tapped)

    def expect(self, **data):
        self.find("#stage" + "".join(f'[data-{name}="{value}"]' for name, value in data.items()))

    def expect_text(self, selector, text):
        self.until(lambda: text in self.find(selector).get_property("innerText"))

    @property
    def faults(self):
        return self.driver.execute_script("return faults")


@contextmanager
def page_in(start, display, home):
    home.mkdir()
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        env = user_environment(DISPLAY=display, HOME=home)
        with start(env, dead_end.getsockname()[1]) as driver:
            driver.set_window_size(1100, 900)
            yield Page(driver)


@pytest.fixture(scope="module", params=[webkit, firefox])
def browsers(request, display, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browsers")
    with (
        page_in(request.param, display, folder / "tablet") as tablet,
        page_in(request.param, display, folder / "console") as console,
    ):
        yield tablet, console


@pytest.fixture
def pages(browsers, server):
    """A tablet and the console."""
    yield browsers
    # A screen whose session has gone leaves by itself, and would take the next test's page along.
    for page in browsers:
        page.driver.get("about:blank")


def open_console(console, server, running):
    console.open(f"{server.url}/sign-in/?next={running.console.path}")
    console.find("[name=username]").send_keys("owner")
    console.find("[name=password]").send_keys(PASSWORD)
    console.tap("button", "Sign in")
    console.find("#stage")
    console.open(server.url + running.console.path)


@pytest.mark.parametrize("game", ["royal-rage", "garbage"])
def test_a_dozen_taps_reach_the_console(pages, server, group, game):
    tablet, console = pages
    running = Running(group, game=game, self_paced=True)
    open_console(console, server, running)
    console.tap("button", "Deal the cards")
    console.expect(phase="play")

    for _ in range(12):
        viewers = [running.seat(name) for name in ("Maya", "Theo", "Imani")]
        actor = next(viewer for viewer in viewers if viewer.controls("play", "said"))
        before = actor.version, actor.controls("play", "said")
        if not tablet.driver.current_url.endswith(actor.path):
            tablet.open(server.url + actor.path)
        tablet.expect(version=actor.version)
        tablet.tap(STEP)
        tablet.until(lambda: (actor.version, actor.controls("play", "said")) != before)  # noqa: B023
        console.expect(version=actor.version)
        assert tablet.faults == console.faults == []


def test_a_drawing_and_a_typed_answer_reach_the_console(pages, server, group):
    tablet, console = pages
    running = Running(group).deal()
    open_console(console, server, running)

    drawn = ask(running, "Maya", "What does calm look like?")
    tablet.open(server.url + running.seat("Maya").path).tap("[data-action=draw]")
    finger = ActionChains(tablet.driver, duration=50).move_to_element_with_offset(
        tablet.find("canvas"), -90, -40
    )
    finger.click_and_hold().move_by_offset(80, 60).move_by_offset(80, -30).release().perform()
    assert tablet.driver.execute_script("return String(getSelection())") == ""
    tablet.tap("[data-action=send]")
    eventually(lambda: [points >= 3 for points in points_in_each_line(drawn)], [True])
    console.find("#now .drawing")
    console.tap("button", "Go on")
    tablet.expect(phase="play")

    typed = ask(running, "Maya", "Who helps you?")
    tablet.open(server.url + running.seat("Maya").path).tap("[data-action=type]")
    tablet.find("textarea[name=answer]").send_keys("My aunt")
    tablet.tap("[data-action=send]")
    console.expect_text("#now", "My aunt")
    console.find("#jot textarea").send_keys("Smiled.")
    expect_stored(typed, "jot", "Smiled.")
    assert tablet.faults == console.faults == []


def test_a_tablet_joins_by_the_qr_codes_link_and_finds_its_way_back(pages, server, group):
    tablet, running = pages[0], Running(group)

    tablet.driver.get(f"{server.url}/join/#code={running.room.row.code}")

    tablet.expect(phase="waiting")
    running.console.do("let-in", device=Device.objects.get().pk, seat=running.seat_pk("Maya"))
    tablet.expect(phase="lobby")
    tablet.open(f"{server.url}/join/").tap("a", "Go back to my game")
    tablet.expect_text("#stage", "Hello, Maya!")
