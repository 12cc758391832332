"""Browsing, previewing and copying decks."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from questions.models import Deck


@login_required
def library(request: HttpRequest) -> HttpResponse:
    return render(
        request, "questions/library.html", {"decks": Deck.objects.offered_to(request.user)}
    )


@login_required
def deck(request: HttpRequest, pk: int) -> HttpResponse:
    deck = get_object_or_404(Deck.objects.visible_to(request.user), pk=pk)
    return render(request, "questions/deck.html", {"deck": deck})
