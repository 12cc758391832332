"""Changes to many cards at once. Each asks one question on a page of its own."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse

from questions import services
from questions.admin.filters import topics_in
from questions.admin.forms import DepthForm, WordingForm
from questions.models import Deck, Depth, Question
from safeforms.confirming import Confirmation

Cards = QuerySet[Question]
Page = TemplateResponse | None

MOST_LISTED = 120
NONE_LEFT = "Nothing was changed: the checked cards are no longer in this list."
OLD_SPANISH_TOPIC = (
    "The Spanish topic was written for the old topic, so children will see the English one. "
    "Change the topic again to give its Spanish."
)


@admin.action(description="Change the topic")
def set_topic(editor: Any, request: HttpRequest, cards: Cards) -> Page:
    def apply(topic: str, topic_es: str) -> None:
        if any(
            "topic_es" in card.out_of_date for card in services.set_topic(cards, topic, topic_es)
        ):
            editor.message_user(request, OLD_SPANISH_TOPIC, messages.WARNING)

    form = _form_for(request, "topic", "topic_es")
    form.fields["topic_es"].help_text = "Leave it empty if the deck already has this topic."
    return _ask(editor, request, cards, form, apply, verb="Change", done="changed")


@admin.action(description="Change the depth")
def set_depth(editor: Any, request: HttpRequest, cards: Cards) -> Page:
    form = DepthForm(_answers(request), tender=cards.filter(depth=Depth.TENDER).count())
    return _ask(editor, request, cards, form, cards.update, verb="Change", done="changed")


@admin.action(description="Change the ages")
def set_ages(editor: Any, request: HttpRequest, cards: Cards) -> Page:
    return _set_field(editor, request, cards, "ages")


@admin.action(description="Change the playing card")
def set_playing_card(editor: Any, request: HttpRequest, cards: Cards) -> Page:
    return _set_field(editor, request, cards, "belongs_on")


@admin.action(description="Move to another deck")
def move(editor: Any, request: HttpRequest, cards: Cards) -> Page:
    apply = partial(services.move_cards, cards)
    return _ask(editor, request, cards, _which_deck(request), apply, verb="Move", done="moved")


@admin.action(description="Copy to another deck")
def copy(editor: Any, request: HttpRequest, cards: Cards) -> Page:
    apply = partial(services.copy_cards, cards, user=request.user)
    return _ask(editor, request, cards, _which_deck(request), apply, verb="Copy", done="copied")


@admin.action(description="Delete")
def delete_selected(editor: Any, request: HttpRequest, cards: Cards) -> Page:
    """Replaces Django's, which posts a field for each card and so fails past 1,000 of them."""
    form = forms.Form(_answers(request))
    return _ask(editor, request, cards, form, cards.delete, verb="Delete", done="deleted")


def _set_field(editor: Any, request: HttpRequest, cards: Cards, field: str) -> Page:
    form = _form_for(request, field)
    return _ask(editor, request, cards, form, cards.update, verb="Change", done="changed")


def _form_for(request: HttpRequest, *fields: str) -> forms.BaseForm:
    return forms.modelform_factory(Question, WordingForm, fields=list(fields))(_answers(request))


def _which_deck(request: HttpRequest) -> forms.Form:
    form, decks = forms.Form(_answers(request)), Deck.objects.owned_by(request.user)
    form.fields["deck"] = forms.ModelChoiceField(decks, empty_label="Choose a deck")
    return form


def _answers(request: HttpRequest) -> Any:
    return request.POST if "confirmed" in request.POST else None


def _ask(
    editor: Any,
    request: HttpRequest,
    cards: Cards,
    form: forms.BaseForm,
    apply: Callable[..., object],
    *,
    verb: str,
    done: str,
) -> Page:
    confirmation, count = Confirmation(request, cards), cards.count()
    if not count:
        editor.message_user(request, NONE_LEFT, messages.WARNING)
        return None
    these = f"{count:,} card{pluralize(count)}"
    if form.is_bound and confirmation.check() and form.is_valid():
        try:
            apply(**form.cleaned_data)
        except services.DeckFull as full:
            form.add_error(None, str(full))
        else:
            editor.message_user(request, f"{these} {done}.")
            return None
    context = {
        **editor.admin_site.each_context(request),
        "title": f"{verb} {these}",
        "form": form,
        "is_deletion": verb == "Delete",
        "confirmation": confirmation,
        "listed": cards.select_related("deck").order_by("-depth", "position")[:MOST_LISTED],
        "others": max(0, count - MOST_LISTED),
        "topics": topics_in(editor.get_queryset(request), None),
        "selected": request.POST.getlist(ACTION_CHECKBOX_NAME),
    }
    return TemplateResponse(request, "admin/questions/question/bulk_change.html", context)
