import pytest
from playwright.sync_api import expect

from tests.chromium import assert_accessible
from tests.factories import ResponseFactory, with_long_names
from tests.questions.factories import QuestionFactory
from tests.server import sign_in


@pytest.mark.parametrize(
    ("path", "results"),
    [
        ("/search/", "main .list"),
        ("/children/", "main tbody"),
        ("/admin/questions/question/", "#result_list tbody"),
    ],
)
@with_long_names
def test_a_search_survives_back_and_reload_and_is_not_in_the_history(
    new_page, server, owner, group, path, results
):
    for child in group.current_children():
        ResponseFactory(session__group=group, child=child, jot=f"{child.name} spoke")
        QuestionFactory(deck__owner=owner, text=f"What helps {child.name}?")
    page = new_page()
    sign_in(page, server, owner)
    page.goto(server.url + path)
    box = page.locator("[name=q]")

    def shows(name):
        expect(page.locator(f"{results} > *")).to_have_count(1)
        expect(page.locator(results)).to_contain_text(name)
        expect(box).to_have_value(name)
        expect(page.locator(".notice.typing")).to_have_count(0)

    for name in ("Marguerite", "Immaculata"):
        box.fill(name)
        box.press("Enter")
        shows(name)
    page.go_back()
    shows("Marguerite")
    page.reload()
    shows("Marguerite")

    assert_accessible(page)
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    assert len(history) >= 3
    assert [
        entry for entry in history if "Marguerite" in str(entry) or "Immaculata" in str(entry)
    ] == []
