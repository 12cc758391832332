from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from questions.ages import AGES, BANDS, suits
from questions.models import Deck, Depth, Question, User
from questions.topics import topics_of
from safeforms.addresses import hide, reveal


def own_deck(user: User, pk: str | None) -> Deck | None:
    """The user's deck that an address names, if it names one."""
    return next((deck for deck in Deck.objects.owned_by(user) if str(deck.pk) == pk), None)


def topics_in(cards: QuerySet[Question], deck: Deck | None) -> list[str]:
    return topics_of(cards.filter(deck=deck) if deck else cards)


class FieldFilter(admin.SimpleListFilter):
    """Filters on the field that is named like its parameter, by one of the values offered."""

    def has_output(self) -> bool:
        return super().has_output() or self.value() is not None

    def queryset(self, request: HttpRequest, queryset: QuerySet[Question]) -> QuerySet[Question]:
        if self.value() is None:
            return queryset
        if self.value() not in {str(value) for value, _ in self.lookup_choices}:
            return queryset.none()
        return queryset.filter(**{str(self.parameter_name): self.value()})


class DeckFilter(FieldFilter):
    title = parameter_name = "deck"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return [(deck.pk, deck.name) for deck in Deck.objects.owned_by(request.user)]


class TopicFilter(FieldFilter):
    title = parameter_name = "topic"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        deck = own_deck(request.user, request.GET.get("deck"))
        topics = topics_in(model_admin.get_queryset(request), deck)
        return [(hide(request, topic), topic) for topic in topics]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Question]) -> QuerySet[Question]:
        """Two decks may spell a topic differently, and SQLite ignores case only in ASCII."""
        if not (wanted := reveal(request, self.value() or "")):
            return queryset
        topics = set(queryset.values_list("topic", flat=True))
        return queryset.filter(topic__in=[t for t in topics if t.casefold() == wanted.casefold()])


class DepthFilter(FieldFilter):
    title = parameter_name = "depth"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return [(depth.value, depth.label) for depth in Depth]


class AgesFilter(admin.SimpleListFilter):
    title = parameter_name = "ages"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return [(band, AGES[band]) for band in BANDS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Question]) -> QuerySet[Question]:
        if not (band := self.value()):
            return queryset
        return queryset.filter(ages__in=[ages for ages in ("", *AGES) if suits(ages, band)])


class MissingFilter(admin.SimpleListFilter):
    title = "what is missing"
    parameter_name = "missing"
    blanks = {"topic": "No topic", "picture": "No picture", "text_es": "No Spanish"}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return [*self.blanks.items(), ("update", "Out of date")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Question]) -> QuerySet[Question]:
        field = self.value()
        if field == "update":
            return queryset.exclude(out_of_date=[])
        return queryset.filter(**{field: ""}) if field in self.blanks else queryset
