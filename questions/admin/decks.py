from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.utils.html import format_html

from questions import services
from questions.admin.base import OpenToFacilitators, cards_url
from questions.models import Deck
from safeforms.shown import AsShown


class DeckForm(AsShown, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Deck
        fields = ["name", "description", "shared"]
        widgets = {
            "name": forms.TextInput({"dir": "auto"}),
            "description": forms.Textarea({"dir": "auto", "rows": 3}),
        }


class DeckAdmin(OpenToFacilitators):
    form = DeckForm
    list_display = ["name", "cards", "sharing"]
    search_fields = ["name", "description"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deck]:
        return Deck.objects.owned_by(request.user).order_by("name", "pk")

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

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A count of the cards, where Django would list thousands of them."""
        decks = Deck.objects.filter(pk__in=[deck.pk for deck in objs])
        counts = decks.aggregate(decks=Count("pk", distinct=True), cards=Count("questions"))
        return [str(deck) for deck in decks], counts, set(), []
