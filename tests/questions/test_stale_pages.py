"""The deck editor after Back, from a second tab, and under a double click."""

from django.urls import reverse

from questions.models import Deck
from tests.questions.factories import DeckFactory, QuestionFactory
from tests.questions.test_admin import ADD, CARDS, admin_url
from tests.safeforms.pages import filled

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
