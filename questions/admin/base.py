from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest
from django.urls import reverse

from questions.models import Deck
from safeforms.addresses import AdminWithSearch


class OpenToFacilitators(AdminWithSearch):
    """Every facilitator may do everything, to the rows that `get_queryset` gives them."""

    show_facets = admin.ShowFacets.NEVER
    view_on_site = False

    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        return super().get_action_choices(request, [("", "Choose a change…")])

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """The admin would tell a colleague who signs in on this tab that it was perhaps deleted."""
        if found := super().get_object(request, object_id, from_field):
            return found
        raise Http404

    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_active and request.user.is_staff

    has_view_permission = has_module_permission
    has_add_permission = has_module_permission
    has_change_permission = has_module_permission
    has_delete_permission = has_module_permission


def cards_url(deck: Deck) -> str:
    return reverse("admin:questions_question_changelist", query={"deck": deck.pk})
