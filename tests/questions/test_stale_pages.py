"""The deck editor after Back, from a second tab, and under a double click."""

import lxml.html
import pytest
from django.urls import reverse

from questions.admin.cards import QuestionAdmin
from questions.models import Deck, Question
from safeforms.confirming import CHANGED
from tests.questions.factories import DeckFactory, QuestionFactory
from tests.questions.test_admin import ADD, CARDS, admin_url
from tests.safeforms.pages import filled, shown_on

SAVE = {"_save": "Save"}


def test_an_old_list_does_not_turn_a_tender_card_back(deck, as_owner):
    first = deck.questions.first()
    old = as_owner.get(CARDS)
    deck.questions.filter(pk=first.pk).update(depth=3)
    as_owner.post(CARDS, filled(old, "_save", **SAVE, **{"form-1-text": "Yawn."}))
    assert list(deck.questions.values_list("text", "depth")) == [(first.text, 3), ("Yawn.", 1)]


def test_an_old_list_keeps_its_typing_though_its_cards_have_left_the_filter(deck, as_owner):
    first, gone, last = [QuestionFactory(deck=deck, topic="Sleep") for _ in range(3)]
    url = f"{CARDS}?topic=Sleep&depth=2"
    old = as_owner.get(url)
    deck.questions.filter(pk=first.pk).update(depth=3)
    gone.delete()
    typed = {"form-0-text": "Naps?", "form-2-text": "Dreams?"}

    told = as_owner.post(url, filled(old, "_save", **SAVE, **typed))
    assert "changed to “3 Tender”" in told.text
    assert as_owner.post(url, filled(told, "_save", **SAVE)).status_code == 302

    cards = deck.questions.filter(topic="Sleep").values_list("pk", "text", "depth")
    assert list(cards) == [(first.pk, "Naps?", 3), (last.pk, "Dreams?", 2)]


def test_an_old_card_page_keeps_both_changes(deck, as_owner):
    card = deck.questions.first()
    url = admin_url(card, "change")
    old = as_owner.get(url)
    deck.questions.update(depth=3)
    told = as_owner.post(url, filled(old, "text", follow_up="Ask when."))
    as_owner.post(url, filled(told, "text"))
    card.refresh_from_db()
    assert (card.depth, card.follow_up) == (3, "Ask when.")


def test_an_old_deck_page_does_not_share_it_again(deck, as_owner):
    Deck.objects.update(shared=True)
    url = admin_url(deck, "change")
    old = as_owner.get(url)
    Deck.objects.update(shared=False)
    as_owner.post(url, filled(as_owner.post(url, filled(old, "name", name="Owls")), "name"))
    assert list(Deck.objects.values_list("name", "shared")) == [("Owls", False)]


def test_a_double_click_adds_and_copies_once(deck, owner, as_owner):
    def twice(url, form):
        assert as_owner.post(url, form).url == as_owner.post(url, form).url

    twice(ADD, filled(as_owner.get(ADD), "text", text="Why?"))
    other = DeckFactory(owner=owner)
    chosen = list(deck.questions.values_list("pk", flat=True))
    asked = as_owner.post(CARDS, {"action": "copy", "_selected_action": chosen, "index": 0})
    twice(CARDS, filled(asked, "deck", deck=other.pk, confirmed="yes"))
    page = as_owner.get(deck.get_absolute_url())
    twice(reverse("questions:copy", args=[deck.pk]), filled(page, "form_key"))
    assert [each.questions.count() for each in Deck.objects.all()] == [3, 3, 3]


def ask(client, action, rows, url=CARDS, **more):
    chosen = {"action": action, "_selected_action": [row.pk for row in rows], "index": 0}
    return client.post(url, chosen | more)


def answer(client, page, **answers):
    sent = filled(page, "action", confirmed="yes", **answers)
    return client.post(page.wsgi_request.get_full_path(), sent, follow=True)


def test_a_delete_page_does_not_take_cards_that_were_moved_in_since(deck, owner, as_owner):
    empty = DeckFactory(owner=owner)
    url = admin_url(empty, "delete")
    old = as_owner.get(url)
    deck.questions.update(deck=empty)

    told = as_owner.post(url, shown_on(old), follow=True)
    assert (CHANGED in told.text, "2 cards" in told.text, empty.questions.count()) == (
        True,
        True,
        2,
    )
    as_owner.post(url, shown_on(told))
    assert list(Deck.objects.all()) == [deck]


def test_nor_does_deleting_several_decks(deck, owner, as_owner):
    old = ask(as_owner, "delete_selected", [deck], reverse("admin:questions_deck_changelist"))
    QuestionFactory(deck=deck)
    told = answer(as_owner, old)
    assert (CHANGED in told.text, "3 cards" in told.text) == (True, True)
    assert "1 deck deleted" in answer(as_owner, told).text
    assert not Question.objects.exists()


def test_a_card_that_was_reworded_since_is_not_deleted(deck, as_owner):
    url = admin_url(deck.questions.first(), "delete")
    old = as_owner.get(url)
    deck.questions.update(text="An hour’s work?")
    assert "An hour’s work?" in as_owner.post(url, shown_on(old), follow=True).text
    assert deck.questions.count() == 2


@pytest.mark.parametrize("action", [action.__name__ for action in QuestionAdmin.actions])
@pytest.mark.parametrize("since", ["made tender", "one more"])
def test_an_old_bulk_page_changes_nothing(action, since, deck, owner, as_owner):
    old = ask(as_owner, action, deck.questions.all(), select_across=1)
    if since == "made tender":
        deck.questions.filter(depth=1).update(depth=3)
    else:
        QuestionFactory(deck=deck)
    before = list(Question.objects.values())
    answers = {"depth": 1, "topic": "Naps", "ages": "6-8", "belongs_on": "G", "tender_too": "on"}

    assert CHANGED in answer(as_owner, old, deck=DeckFactory(owner=owner).pk, **answers).text
    assert list(Question.objects.values()) == before


def test_a_tender_card_is_made_lighter_only_on_purpose(deck, as_owner):
    deck.questions.filter(depth=1).update(depth=3)
    told = answer(as_owner, ask(as_owner, "set_depth", deck.questions.all()), depth=1)
    assert "Make 1 tender card lighter" in told.text
    assert [card.depth for card in deck.questions.all()] == [2, 3]
    answer(as_owner, told, tender_too="on")
    assert [card.depth for card in deck.questions.all()] == [1, 1]


def test_typing_in_the_list_on_a_deleted_card_is_offered_as_a_new_card(deck, as_owner):
    QuestionFactory(deck=deck, text="Untouched?")
    url = f"{CARDS}?deck={deck.pk}"
    old = as_owner.get(url)
    deck.questions.exclude(topic="Friends").delete()
    typed = {"form-0-text": "Kept?", "form-1-text": "<b>Yawn</b>?", "form-1-depth": 3}

    told = as_owner.post(url, filled(old, "_save", **SAVE, **typed), follow=True)

    [link] = lxml.html.fromstring(told.text).xpath("//p[contains(., '<b>Yawn</b>?')]/a/@href")
    assert ("Yawn" in link, "Untouched" in told.text) == (False, False)
    as_owner.post(link, filled(as_owner.get(link), "text"))
    cards = deck.questions.values_list("text", "topic", "depth")
    assert list(cards) == [("Kept?", "Friends", 2), ("<b>Yawn</b>?", "Moving", 3)]


def test_typing_on_a_deleted_cards_page_comes_back_as_a_new_card(deck, as_owner):
    url = admin_url(deck.questions.first(), "change")
    old = as_owner.get(url)
    deck.questions.all().delete()

    told = as_owner.post(url, filled(old, "text", text="Who helps Crow?"), follow=True)
    assert ("This card was deleted" in told.text, Question.objects.count()) == (True, 0)
    as_owner.post(ADD, filled(told, "text"))
    assert list(deck.questions.values_list("text", "follow_up")) == [
        ("Who helps Crow?", "Ask who else.")
    ]


@pytest.mark.parametrize("field", ["name", "text"])
def test_typing_outlasts_the_last_deck(field, deck, as_owner):
    url = admin_url(deck if field == "name" else deck.questions.first(), "change")
    old = as_owner.get(url)
    deck.delete()
    told = as_owner.post(url, filled(old, field, **{field: "Crows"}), follow=True)
    assert ("was deleted" in told.text, filled(told, field)[field]) == (True, ["Crows"])
