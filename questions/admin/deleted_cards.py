"""Shows what was typed in the list of cards on one that has since been deleted."""

import json
from collections.abc import Iterator

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.html import format_html

from questions.cards import MAX_TEXT, MAX_TOPIC
from questions.models import Deck, Question
from safeforms.addresses import hide

NOT_SAVED = (
    "Not saved, because its card was deleted while your page was open: “<bdi>{}</bdi>” "
    '<a href="{}">Add it as a new card</a>'
)


def show_typing(request: HttpRequest, cards: QuerySet[Question], deck: Deck | None) -> None:
    """Add a message for each such row, with a link to a new card that is filled in from it."""
    still_there = set(map(str, cards.values_list("pk", flat=True)))
    for pk, text, topic, depth in _edited_rows(request.POST):
        if pk not in still_there:
            card = {
                "deck": deck.pk if deck else "",
                "text": hide(request, text[:MAX_TEXT]),
                "topic": hide(request, topic[:MAX_TOPIC]),
                "depth": depth[:1],
            }
            address = reverse("admin:questions_question_add", query=card)
            messages.warning(request, format_html(NOT_SAVED, text, address))


def _edited_rows(posted: QueryDict) -> Iterator[list[str]]:
    """Yield the id, text, topic and depth of each row that differs from what it showed."""
    for row in (name.removesuffix("-id") for name in posted if name.endswith("-id")):
        typed = {name: posted.get(f"{row}-{name}", "") for name in ("text", "topic", "depth")}
        if any(posted.get(f"shown-{row}-{name}") != json.dumps(typed[name]) for name in typed):
            yield [posted.get(f"{row}-id", ""), *typed.values()]
