from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from questions.admin.forms import is_from_a_stored_row
from questions.models import Deck
from safeforms.addresses import AdminWithSearch
from safeforms.confirming import Confirmation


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

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Pass an edit of a deleted row on to the page for a new one, with all that was typed."""
        if is_from_a_stored_row(request.POST) and not super().get_object(request, object_id):
            return redirect(f"admin:questions_{self.opts.model_name}_add", preserve_request=True)
        return super().change_view(request, object_id, *args, **kwargs)

    @transaction.atomic
    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        rows = self.get_queryset(request).filter(pk=self.get_object(request, object_id).pk)
        confirmation = Confirmation(request, *self.going_with(rows))
        if request.method == "POST" and not confirmation.check():
            return redirect(request.get_full_path())
        return super().delete_view(request, object_id, {"confirmation": confirmation})

    def going_with(self, rows: QuerySet[Any]) -> list[QuerySet[Any]]:
        """Return all that deleting these rows would delete."""
        return [rows]

    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_active and request.user.is_staff

    has_view_permission = has_module_permission
    has_add_permission = has_module_permission
    has_change_permission = has_module_permission
    has_delete_permission = has_module_permission


def cards_url(deck: Deck) -> str:
    return reverse("admin:questions_question_changelist", query={"deck": deck.pk})
