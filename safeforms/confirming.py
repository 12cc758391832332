"""Stops a page that asks "are you sure?" from acting on anything but what it showed.

A view says what its page is about, on GET and on POST alike, and acts only if `check()` passes:

    confirmation = Confirmation(request, deck.name, deck.questions.all())
    if confirmation.check():
        deck.delete()

The page has `{{ confirmation }}` inside its form, or `{% confirmation goal.text %}` for each row.
"""

import json

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

FIELD = "shown-to-confirm"
CHANGED = "Not done yet: this changed while your page was open. Look it over again."


class Confirmation:
    """A fingerprint of what an action would touch. A query set counts with every column."""

    def __init__(self, request: HttpRequest, *about: object) -> None:
        self._request = request
        # Keyed, because it may cover words that this reader is not shown.
        as_text = json.dumps(about, default=_as_json)
        self._fingerprint = salted_hmac(__name__, as_text, algorithm="sha256").hexdigest()[:32]

    def __str__(self) -> str:
        return forms.HiddenInput().render(FIELD, self._fingerprint)

    def check(self) -> bool:
        """Return whether this is a post from a page that still holds. If it is stale, say so."""
        if self._request.method != "POST":
            return False
        if self._request.POST.get(FIELD) != self._fingerprint:
            messages.error(self._request, CHANGED)
            return False
        return True


def _as_json(value: object) -> object:
    if isinstance(value, QuerySet):
        return list(value.order_by("pk").values_list())
    return str(value)
