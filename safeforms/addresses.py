"""Keeps typed words out of addresses, which a browser's history stores and may sync.

A search form posts to `find`, which redirects to its page with the words encrypted. So Back and
reload work as for any address, nothing is stored, and only the same account can read the words.
"""

import base64
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST

from safeforms.once import KEY_FIELD

MARK = "~"
# Words are padded to a multiple of this, so that an address does not give a name's length.
BLOCK = 32
LONGEST_SEARCH = 200


def hide(request: HttpRequest, words: str) -> str:
    """Encrypt words for use in an address. Equal words give equal values for one account."""
    if not words:
        return ""
    plain = words.encode()
    secret = _cipher(request).encrypt(plain + b"\0" * (-len(plain) % BLOCK), None)
    return MARK + base64.urlsafe_b64encode(secret).decode().rstrip("=")


def reveal(request: HttpRequest, value: str) -> str:
    """Decrypt a value from `hide`, or return "" if it is another account's. Plain words pass."""
    if not value.startswith(MARK):
        return value
    try:
        secret = base64.urlsafe_b64decode(value.removeprefix(MARK) + "==")
        return _cipher(request).decrypt(secret, None).replace(b"\0", b"").decode()
    except (ValueError, InvalidTag):
        return ""


def _cipher(request: HttpRequest) -> AESSIV:
    return AESSIV(salted_hmac(__name__, str(request.user.pk), algorithm="sha512").digest())


@require_POST
def find(request: HttpRequest) -> HttpResponse:
    """Redirect to the page `at` with a form's fields. Only the field `q` may hold typed words."""
    at = request.POST.get("at", "")
    if at.startswith("//") or not is_valid_path(at):
        return HttpResponseBadRequest()
    query = request.POST.copy()
    query["q"] = hide(request, request.POST.get("q", "")[:LONGEST_SEARCH])
    for name, values in list(query.lists()):
        if name in ("at", "csrfmiddlewaretoken", KEY_FIELD) or not any(values):
            del query[name]
    return redirect(f"{at}?{query.urlencode()}" if query else at)


def search_of(request: HttpRequest) -> QueryDict:
    """Return the fields that were posted to `find`, for binding the same form again."""
    query = request.GET.copy()
    if "q" in query:
        query["q"] = reveal(request, request.GET["q"])
    return query


class AdminWithSearch(admin.ModelAdmin):  # type: ignore[type-arg]
    """Decrypts the search that templates/admin/change_list.html posts to `find`."""

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing: Any = super().get_changelist_instance(request)
        listing.words = reveal(request, listing.query)
        return listing

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return super().get_search_results(request, queryset, reveal(request, search_term))
