"""Fetches the rows that may name a child who is being erased, in a few queries for each model."""

import json
from collections.abc import Collection
from typing import Any

from django.db.models import F, JSONField, OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.fields import BigIntegerField
from django.db.models.functions import Cast

from sessions.records.matching import contains_any
from sessions.records.models import Phrases
from sessions.records.text_fields import Text, TextModel
from sessions.redaction.finder import NameFinder, words_to_sift_by
from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator


class Candidates:
    """Reaches the groups that `by` manages, and the decks and imports that are their own."""

    def __init__(
        self, child: Child, by: Facilitator, groups: Collection[int], own_groups: Collection[int]
    ) -> None:
        self._by, self._groups, self._own_groups = by, groups, own_groups
        self._words, self._finder = words_to_sift_by([child]), NameFinder([child])

    def among(self, rows: QuerySet[Any], listed: TextModel, fields: Collection[Text]) -> list[Any]:
        """Return each row once, with the ids `in_group` and `about_child`, which may be None.

        All rows of the child's own groups are returned. Other groups' rows are sifted first.
        """
        nothing = Value(None, BigIntegerField())
        if listed.group:
            rows = rows.annotate(in_group=F(listed.group)).filter(in_group__in=self._groups)
            rows = self._sifted(rows, fields)
        elif listed.model is Phrases:
            rows = rows.annotate(in_group=self._led_by_author()).filter(in_group__isnull=False)
        else:
            rows = rows.filter(**{listed.leader: self._by}).annotate(in_group=nothing)
        rows = rows.annotate(about_child=F(listed.child) if listed.child else nothing)
        all_json = {each.name for each in listed.model._meta.fields if isinstance(each, JSONField)}
        unread = all_json - {field.name for field in listed.texts}
        found: dict[int, Any] = {}
        for row in rows.defer(*unread).order_by("pk"):
            # A child who is in several groups is read as a member of the erased child's.
            if row.pk not in found or row.in_group in self._own_groups:
                found[row.pk] = row
        return list(found.values())

    def _led_by_author(self) -> Subquery:
        """Select the first of the child's groups that a row's author leads."""
        leads = Q(owner=OuterRef("author")) | Q(co_facilitators=OuterRef("author"))
        groups = Group.objects.filter(leads, pk__in=self._own_groups)
        return Subquery(groups.order_by("pk").values("pk")[:1])

    def _sifted(self, rows: QuerySet[Any], fields: Collection[Text]) -> QuerySet[Any]:
        likely = Q(in_group__in=self._own_groups)
        for field in fields:
            if isinstance(rows.model._meta.get_field(field.name), JSONField):
                rows = rows.alias(**{f"stored_{field.name}": Cast(field.name, TextField())})
                likely |= Q(**{f"stored_{field.name}__in": self._json_with_a_name(rows, field)})
            else:
                likely |= contains_any([field.name], self._words)
        return rows.filter(likely)

    def _json_with_a_name(self, rows: QuerySet[Any], field: Text) -> list[str]:
        """Read each distinct value here: the database would not see "ó" in JSON's escapes."""
        values = rows.values_list(Cast(field.name, TextField()), flat=True).order_by().distinct()
        return [
            stored
            for stored in values
            if self._finder.find("\n".join(text for _, text in field.parts(json.loads(stored))))
        ]
