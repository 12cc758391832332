from playwright.sync_api import expect

from questions.models import Deck
from tests.chromium import PHONE, assert_accessible
from tests.server import sign_in

CELLS = "Owl club\nWho helps Owl?\tWho else?\nWho helps Crow?\tHow?\nWho helps Owl?\tWho else?"


def test_pasted_cells_are_previewed_reassigned_and_imported(new_page, server, owner):
    def expect_count(count):
        expect(page.get_by_role("heading", name=f"{count} cards found")).to_be_visible()

    page = new_page(base_url=server.url)
    sign_in(page, server, owner)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.goto("/decks/import/")
    assert_accessible(page)
    page.get_by_label("Paste your questions").fill(CELLS)
    page.get_by_role("button", name="Preview the cards").click()
    expect_count(4)
    page.get_by_label("Card", exact=True).first.check()
    expect_count(5)
    page.get_by_label("Column B").select_option(label="Follow-up")
    expect_count(3)
    assert_accessible(page)
    page.get_by_label("Import duplicates too").check()
    expect_count(4)
    assert not Deck.objects.exists()

    page.go_back()
    expect(page.get_by_label("Paste your questions")).to_have_value(CELLS)
    page.go_forward()
    expect_count(4)

    page.get_by_role("button", name="Import the cards").click()
    expect(page.get_by_text("4 cards imported.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Who helps Crow?", exact=True).click()
    expect(page.get_by_text("How?")).to_be_visible()
    assert_accessible(page)
    page.go_back()
    page.go_back()
    expect(page.get_by_text("duplicate of a card in the deck").first).to_be_visible()
