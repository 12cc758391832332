"""No field lets a browser send what is typed to a proofing or prediction service."""

import pytest
from django.urls import reverse

from tests.live.rooms import Running
from tests.server import sign_in

CHROME = "Mozilla/5.0 (Windows NT 10.0) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36"
EDGE = f"{CHROME} Edg/140.0.0.0"


def helps_in(fields):
    """Each different pair of whether spelling is checked and whether words are suggested."""
    fields.first.wait_for(state="attached")
    found = fields.evaluate_all(
        "all => all.map(each => [each.spellcheck, each.writingSuggestions])"
    )
    return set(map(tuple, found))


@pytest.mark.parametrize("path", ["/phrases/", "/admin/questions/deck/add/"])
@pytest.mark.parametrize(
    ("browser_is", "checks_spelling"),
    [
        ({"user_agent": EDGE}, False),
        ({"user_agent": CHROME}, True),
        ({"user_agent": CHROME, "java_script_enabled": False}, False),
    ],
    ids=["Edge", "Chrome", "before any script"],
)
def test_spelling_is_checked_only_outside_edge(
    new_page, server, owner, path, browser_is, checks_spelling
):
    page = new_page(**browser_is)
    sign_in(page, server, owner)
    page.goto(server.url + path)

    assert helps_in(page.locator("textarea")) == {(checks_spelling, "false")}


def test_a_drawer_that_comes_later_follows_its_page(new_page, server, owner, group):
    running, page = Running(group).deal(), new_page(user_agent=EDGE)
    sign_in(page, server, owner)
    page.goto(server.url + reverse("live:console", args=[running.pk]))
    page.get_by_role("button", name="Add a note").click()

    assert helps_in(page.locator(".drawer-part textarea")) == {(False, "false")}
