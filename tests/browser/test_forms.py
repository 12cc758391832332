"""What a browser adds to the form mechanism: its Back button, and typing that is cut off."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from questions.models import Deck, Depth, Question
from sessions.staff.sign_ins import sign_out_everywhere
from tests.browser.test_accounts import press, sign_in_by_form
from tests.factories import SessionFactory
from tests.server import sign_in


@pytest.fixture
def page(new_page, server, owner):
    page = new_page(base_url=server.url)
    page.on("dialog", lambda dialog: dialog.accept())
    sign_in(page, server, owner)
    return page


@pytest.fixture
def card(owner):
    deck = Deck.objects.create(owner=owner, name="Ours")
    return Question.objects.create(deck=deck, text="Who helps you?", depth=Depth.EVERYDAY)


def sign_out_unnoticed(page, owner):
    page.wait_for_load_state("networkidle")
    sign_out_everywhere(owner)


def sign_in_again(page):
    expect(page.get_by_text("Unsaved words are waiting")).to_be_visible()
    sign_in_by_form(page)


def test_attendance_outlasts_a_sign_out_and_is_forgotten_once_saved(page, group, owner):
    page.goto(reverse("paperwork:after-session", args=[SessionFactory(group=group).pk]))
    absent = page.get_by_role("radiogroup", name="Imani").get_by_label("Absent")
    absent.check()
    sign_out_unnoticed(page, owner)
    press(page, "Confirm attendance")
    sign_in_again(page)

    expect(absent).to_be_checked()
    press(page, "Confirm attendance")
    expect(page.get_by_text("2 of 3 came")).to_be_visible()
    page.wait_for_function("() => !Object.keys(sessionStorage).join().includes('circledeck')")


def test_a_pasted_list_outlasts_a_sign_out(page, owner):
    page.goto(reverse("questions:import"))
    page.locator("textarea").fill("Who helps you?\nWhat is new?")
    sign_out_unnoticed(page, owner)
    press(page, "Preview the cards")
    sign_in_again(page)

    press(page, "Preview the cards")
    expect(page.get_by_text("2 cards found")).to_be_visible()


def test_a_refused_form_outlasts_a_sign_out(page, owner):
    page.goto(reverse("roster:new-group"))
    page.get_by_label("Group name").fill("Owls")
    page.get_by_label("Children").fill("x" * 200)
    page.locator("main button.go").click()
    expect(page.locator("#id_names_error")).to_be_visible()
    page.get_by_label("Children").fill("Zadie")
    page.wait_for_load_state("networkidle")
    press(page, "Sign out")
    sign_in_again(page)
    page.get_by_role("link", name="Go back to it").click()

    expect(page.get_by_label("Group name")).to_have_value("Owls")
    expect(page.get_by_label("Children")).to_have_value("Zadie")


def test_back_to_a_refused_form_shows_the_form(page):
    page.goto(reverse("roster:new-group"))
    page.get_by_label("Group name").fill("Owls")
    page.get_by_label("Children").fill("x" * 200)
    page.locator("main button.go").click()
    page.wait_for_selector("#id_names_error")
    page.wait_for_load_state()
    page.get_by_role("link", name="Question decks").click()
    page.wait_for_url("**/decks/")
    page.go_back()

    expect(page.get_by_label("Group name")).to_be_visible()


def test_the_card_editor_outlasts_a_sign_out(page, card, owner):
    page.goto(reverse("admin:questions_question_change", args=[card.pk]))
    sign_out_unnoticed(page, owner)
    page.locator("[name=text]").fill("Who listens to you?")  # Its preview meets the sign-out.
    sign_in_again(page)

    expect(page.locator("[name=text]")).to_have_value("Who listens to you?")


def test_a_change_that_takes_two_pages_leaves_no_typing_behind(page, card):
    page.goto(reverse("admin:questions_question_changelist"))
    page.locator("#action-toggle").check()
    page.locator("[name=action]").select_option("set_topic")
    page.locator("[name=index]").click()
    page.locator("main [name=topic]").fill("Helpers")
    page.keyboard.press("Enter")

    expect(page.locator("[name=form-0-topic]")).to_have_value("Helpers")
    page.wait_for_load_state()
    expect(page.locator(".typing")).to_be_hidden()


def test_the_card_list_after_back_leaves_a_tender_card_tender(page, card):
    page.goto(reverse("admin:questions_question_changelist"))
    page.locator("[name=form-0-topic]").fill("Helpers")
    page.get_by_role("link", name="Open").click()
    Question.objects.update(depth=Depth.TENDER)
    page.go_back()

    expect(page.locator("[name=form-0-topic]")).to_have_value("Helpers")
    page.locator("[name=_save]").click()
    expect(page.get_by_text("changed successfully")).to_be_visible()
    assert Question.objects.values_list("topic", "depth").get() == ("Helpers", Depth.TENDER)
