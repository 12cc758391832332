import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from questions.models import Deck, Question
from tests.questions.samples import CARDS, HUM, OWL, PAW, saved, workbook

START, PREVIEW = reverse("questions:import"), reverse("questions:import-preview")


@pytest.fixture
def send(as_owner):
    """Post a preview page back."""

    def post(preview, **fields):
        return as_owner.post(PREVIEW, {"source": preview.context["source"], **fields})

    return post


def stored(*fields):
    return list(Question.objects.values_list(*fields))


def test_nothing_is_stored_until_it_is_confirmed(as_owner, owner, send):
    file = SimpleUploadedFile("Owl_club.xlsx", saved(workbook(Cards=CARDS)))
    preview = as_owner.post(START, {"file": file})
    assert 'value="Owl club"' in preview.text
    send(preview, name="Owl club")
    assert not Deck.objects.exists()

    done = send(preview, name="Owl club", confirm="")
    assert done.url == Deck.objects.get(owner=owner, name="Owl club").get_absolute_url()
    assert stored("text", "topic") == CARDS


def test_columns_can_be_reassigned_and_cards_left_out(as_owner, send):
    preview = as_owner.post(START, {"pasted": f"{OWL}\tIt could\n{HUM}\tI like"})
    unwanted = preview.context["rows"][0].key
    send(preview, name="Mine", confirm="", leave_out=unwanted, **{"column-0-1": "starter"})
    assert stored("text", "topic", "starter") == [(HUM, "", "I like")]


def test_cards_that_the_deck_has_are_named_and_skipped(deck, as_owner, send):
    preview = as_owner.post(f"{START}?deck={deck.pk}", {"pasted": f"{PAW}\nwho helps owl"})
    assert "<strong>Line 2:</strong> “who helps owl” is a duplicate" in preview.text
    send(preview, deck=deck.pk, confirm="")
    assert stored("text")[2:] == [(PAW,)]


@pytest.mark.parametrize("name", ["", "n" * 101, "a\0b"], ids=["blank", "long", "nul"])
def test_a_bad_name_keeps_the_preview(name, as_owner, send):
    again = send(as_owner.post(START, {"pasted": HUM}), name=name, confirm="")
    assert "name" in again.context["form"].errors
    assert HUM in again.text
    assert not Deck.objects.exists()


def test_cards_cannot_be_put_in_somebody_elses_deck(starter, as_owner, send):
    send(as_owner.post(START, {"pasted": HUM}), deck=starter.pk, name="Mine", confirm="")
    assert Question.objects.count() == 3


def test_a_refusal_keeps_what_was_pasted(as_owner):
    page = as_owner.post(START, {"pasted": HUM, "file": SimpleUploadedFile("a.txt", b"Hi?")})
    assert "one thing at a time" in page.text
    assert HUM in page.text


def test_a_pdf_is_refused_with_advice(as_owner):
    page = as_owner.post(START, {"file": SimpleUploadedFile("a.pdf", b"%PDF-1.4")})
    assert "copy the questions" in page.text


def test_a_choice_of_columns_that_gives_too_many_cards_is_undone(as_owner, send):
    rows = "\n".join(f"Who is otter {number}?\tRiver {number % 3}" for number in range(2501))
    preview = as_owner.post(START, {"pasted": rows})
    again = send(preview, name="Mine", confirm="", **{"column-0-1": "text"})
    assert "more than 5,000 cards" in again.text
    assert not Deck.objects.exists()


def test_an_altered_or_missing_preview_starts_again(as_owner):
    assert as_owner.post(PREVIEW, {"source": "a:b:c", "confirm": ""}).url == START
    assert as_owner.get(PREVIEW).url == START
