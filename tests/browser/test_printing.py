from playwright.sync_api import expect

from tests.factories import GroupFactory
from tests.server import sign_in


def test_where_the_browser_is_safari_a_long_table_repeats_its_headings_in_print(
    new_page, server, owner
):
    GroupFactory(owner=owner, children=[f"Child {number}" for number in range(16)])
    page = new_page()
    sign_in(page, server, owner)
    page.goto(f"{server.url}/children/")
    headings = page.locator("tr", has_text="Consent")

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(headings).to_have_count(1)
    page.evaluate("CSS.supports = () => true; dispatchEvent(new Event('beforeprint'))")
    expect(headings).to_have_count(2)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(headings).to_have_count(1)
