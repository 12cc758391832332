"""Real Chromium for browser tests."""

import asyncio
import shutil
from contextlib import suppress

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

# Browsers trust localhost with features that a tablet on plain HTTP does not get.
TABLET_HOST = "laptop.test"
# The headless shell first: it has no browser window to build for every tablet.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
ASYNC_UNSAFE = "DJANGO_ALLOW_ASYNC_UNSAFE"
LANDSCAPE, PORTRAIT, PHONE = (1024, 768), (768, 1024), (390, 844)

expect.set_options(timeout=15_000)


def launch_chromium(playwright):
    return playwright.chromium.launch(
        executable_path=next(filter(None, map(shutil.which, PROGRAMS)), None),
        args=[f"--host-resolver-rules=MAP {TABLET_HOST} 127.0.0.1", "--no-proxy-server"],
    )


@pytest.fixture(scope="session")
def browser():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright's event loop makes Django take a browser test's queries for async code.
        patch.setenv(ASYNC_UNSAFE, "1")
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(autouse=True)
def _hide_playwrights_loop(request, monkeypatch):
    """Playwright leaves its event loop marked as running, which Django's test client refuses."""
    loop = None if "browser" in request.fixturenames else asyncio._get_running_loop()
    if loop:
        asyncio._set_running_loop(None)
        monkeypatch.delenv(ASYNC_UNSAFE, raising=False)
    yield
    if loop:
        asyncio._set_running_loop(loop)


@pytest.fixture
def new_page(browser, request):
    """Opens a page on a device of its own. A script error or a CSP refusal fails the test."""
    if "server" in request.fixturenames:
        request.getfixturevalue("server")  # So pages close before its database is emptied.
    contexts, faults = [], []

    def note_csp_refusal(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(size=LANDSCAPE, **options):
        # Without a graphics card, motion costs a test a seventh of its time.
        options.setdefault("reduced_motion", "reduce")
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note_csp_refusal)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        _close(context)
    assert faults == []


def _close(context):
    """Chromium now and then never confirms a close, and Playwright would wait for ever."""
    with suppress(TimeoutError):
        context._sync(asyncio.wait_for(context._impl_obj.close(reason=None), 20))


def assert_accessible(page):
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    # Preloading would add a <style>, which the content security policy refuses.
    options = {"runOnly": tags, "resultTypes": ["violations"], "preload": False}
    page.wait_for_load_state()  # A click returns before the next page has its styles.
    page.evaluate("scrollTo(0, 0)")  # Else a sticky header counts as hiding what is under it.
    results = Axe().run(page, options=options)
    assert results.violations_count == 0, results.generate_report()
