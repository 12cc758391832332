"""Exporting and printing a deck."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from questions.ages import AGES, BANDS, suits
from questions.faces import Face
from questions.file_names import file_name
from questions.files.export import export_rows
from questions.import_updates import card_id
from questions.models import Depth, Question
from questions.picture_files import with_files
from questions.spreadsheets import CSV_TYPE, XLSX_TYPE, csv_bytes, xlsx_bytes
from questions.views.library import visible_deck
from safeforms.addresses import hide, reveal


class PrintForm(forms.Form):
    layout = forms.ChoiceField(
        label="Print as",
        choices=[("cards", "Cut-out cards"), ("list", "A list for a parent to read")],
        required=False,
    )
    language = forms.ChoiceField(choices=[("en", "English"), ("es", "Spanish")], required=False)
    ages = forms.ChoiceField(
        choices=[("", "All ages"), *((band, AGES[band]) for band in BANDS)], required=False
    )
    no_tender = forms.BooleanField(label="Leave out depth 3", required=False)

    def __init__(self, request: HttpRequest, topics: list[str]) -> None:
        super().__init__(request.GET)
        choices = [
            ("", "All topics"),
            *((hide(request, topic), topic) for topic in topics if topic),
        ]
        self.fields["topic"] = forms.ChoiceField(choices=choices, required=False)


def export(request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    deck = visible_deck(request, pk)
    questions = deck.questions.all()
    cards = [question.in_play() for question in questions]
    rows = with_files(export_rows(cards, list(map(card_id, questions))), cards)
    if kind == "xlsx":
        response = HttpResponse(xlsx_bytes(deck.name, rows), content_type=XLSX_TYPE)
    elif kind == "csv":
        response = HttpResponse(csv_bytes(rows), content_type=CSV_TYPE)
    else:
        raise Http404
    name = file_name(deck.name, kind)
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def print_deck(request: HttpRequest, pk: int) -> HttpResponse:
    deck = visible_deck(request, pk)
    cards = list(deck.questions.all())
    form = PrintForm(request, list(dict.fromkeys(card.topic for card in cards)))
    form.full_clean()
    chosen = form.cleaned_data
    language = chosen.get("language") or "en"
    topic = reveal(request, chosen.get("topic", ""))
    printed = [
        (card, card.face(language))
        for card in cards
        if topic in ("", card.topic)
        and (not chosen.get("ages") or suits(card.ages, chosen["ages"]))
        and not (chosen["no_tender"] and card.depth == Depth.TENDER)
    ]
    topics: dict[str, list[tuple[Question, Face]]] = {}
    for card, face in printed:
        topics.setdefault(face.topic, []).append((card, face))
    context = {
        "deck": deck,
        "form": form,
        "as_list": chosen.get("layout") == "list",
        "in_spanish": language == "es",
        "count": len(printed),
        "pairs": [printed[start : start + 2] for start in range(0, len(printed), 2)],
        "topics": list(topics.items()),
        "has_tender": any(card.depth == Depth.TENDER for card, _ in printed),
    }
    page = "_paper" if request.htmx else "print"  # type: ignore[attr-defined]
    return render(request, f"questions/{page}.html", context)
