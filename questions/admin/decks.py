from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse
from django.utils.html import format_html

from questions import services
from questions.admin.base import OpenToFacilitators, cards_url
from questions.admin.forms import DeckForm, StoredDeckForm
from questions.models import Deck, Question
from safeforms.confirming import Confirmation


class DeckAdmin(OpenToFacilitators):
    list_display = ["name", "cards", "sharing"]
    search_fields = ["name", "description"]
    actions = ["delete_selected"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deck]:
        return Deck.objects.owned_by(request.user).order_by("name", "pk")

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = StoredDeckForm if obj else DeckForm
        return super().get_form(request, obj, change, form=form, **kwargs)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": "My decks"})

    @admin.display(description="Cards")
    def cards(self, deck: Deck) -> str:
        count = deck.questions.count()
        label = f"Edit {count:,} card{pluralize(count)}" if count else "Add cards"
        return format_html('<a href="{}">{}</a>', cards_url(deck), label)

    @admin.display(description="Who can use it", ordering="shared")
    def sharing(self, deck: Deck) -> str:
        return "My colleagues too" if deck.shared else "Only me"

    def save_model(self, request: HttpRequest, obj: Deck, form: Any, change: bool) -> None:
        obj.owner_id = request.user.pk
        typed, obj.name = obj.name, services.free_name(obj.name, request.user, keeping=obj.pk)
        obj.save()
        if obj.name != typed:
            renamed = f"You already have a deck called “{typed}”, so this one is “{obj}”."
            self.message_user(request, renamed, messages.WARNING)

    def response_post_save_add(self, request: HttpRequest, obj: Deck) -> Any:
        return redirect(cards_url(obj))

    @admin.action(description="Delete")
    @transaction.atomic
    def delete_selected(self, request: HttpRequest, decks: QuerySet[Deck]) -> HttpResponse | None:
        confirmation = Confirmation(request, *self.going_with(decks))
        count = decks.count()
        these = f"{count:,} deck{pluralize(count)}"
        if "confirmed" in request.POST and confirmation.check():
            decks.delete()
            self.message_user(request, f"{these} deleted.")
            return None
        context = {
            **self.admin_site.each_context(request),
            "title": f"Delete {these}",
            "is_deletion": True,
            "decks": decks.annotate(card_count=Count("questions")),
            "confirmation": confirmation,
            "selected": request.POST.getlist(ACTION_CHECKBOX_NAME),
        }
        page = "admin/questions/deck/bulk_change.html"
        return TemplateResponse(request, page, context) if count else None

    def going_with(self, rows: QuerySet[Deck]) -> list[QuerySet[Any]]:
        return [rows, Question.objects.filter(deck__in=rows)]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The page counts the cards, where Django would gather thousands of them to list."""
        return [], {}, set(), []
