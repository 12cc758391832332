from dataclasses import dataclass

from django import forms
from django.http import QueryDict

from safeforms.shown import AsShown
from sessions.plans.models import RatingItem
from sessions.ratings.services import correct, rate
from sessions.records.models import Rating
from sessions.roster.directory import Directory, Member
from sessions.roster.models import Group

LARGEST_COUNT = 9999


@dataclass(frozen=True)
class ItemColumn:
    item: RatingItem
    words: str
    earlier_words: list[str]


class GridForm(AsShown, forms.Form):
    """One kind of rater at one moment: a row for each child, and a column for each item."""

    def __init__(
        self, data: QueryDict | None, group: Group, rater: str, moment: str, only: str = ""
    ) -> None:
        """`only` limits the grid to the child with that id, who may be looking at the screen."""
        super().__init__(data)
        self.rater, self.moment = rater, moment
        self.is_count = rater == Rating.Rater.COUNT
        ratings = Rating.objects.filter(item__group=group, rater=rater, moment=moment)
        self.stored = {(r.child_id, r.item_id): r for r in ratings.select_related("as_rated")}
        # A child who has left and an item that was removed stay for as long as they have ratings.
        children, items = ({key[place] for key in self.stored} for place in (0, 1))
        self.members = [
            member
            for member in Directory([group]).members(group.pk)
            if (not member.has_left or member.child.pk in children)
            and only in ("", str(member.child.pk))
        ]
        self.columns = [
            self._column(item)
            for item in group.rating_items.filter(is_count=self.is_count)
            if not item.is_retired or item.pk in items
        ]
        for member in self.members:
            for column in self.columns:
                self.fields[_name(member, column)] = self._cell(member, column)

    def _column(self, item: RatingItem) -> ItemColumn:
        for_child = self.rater == Rating.Rater.CHILD
        words = item.words("en", for_child=for_child).text
        as_rated = (rating.as_rated for rating in self.stored.values() if rating.item_id == item.pk)
        earlier = {each.words("en", for_child=for_child).text for each in as_rated}
        return ItemColumn(item, words, sorted(earlier - {words}))

    def _cell(self, member: Member, column: ItemColumn) -> forms.IntegerField:
        least, most = (0, LARGEST_COUNT) if self.is_count else (1, 5)
        rating = self.stored.get((member.child.pk, column.item.pk))
        attributes = {
            "inputmode": "numeric",
            "autocomplete": "off",
            "aria-label": f"{member.label}: {column.words}",
            "placeholder": "pass" if rating and rating.value is None else False,
        }
        message = f"Enter a whole number from {least} to {most}."
        return forms.IntegerField(
            min_value=least,
            max_value=most,
            required=False,
            initial=rating and rating.value,
            widget=forms.TextInput(attributes),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
        )

    def rows(self) -> list[tuple[Member, list[forms.BoundField]]]:
        return [(each, [self[_name(each, c)] for c in self.columns]) for each in self.members]

    def save(self) -> None:
        changed = set(self.changed_data)
        for member in self.members:
            for column in self.columns:
                if (name := _name(member, column)) in changed:
                    self._save_cell(member, column.item, self.cleaned_data[name])

    def _save_cell(self, member: Member, item: RatingItem, value: int | None) -> None:
        rating = self.stored.get((member.child.pk, item.pk))
        if value is None:
            if rating:
                rating.delete()
        elif rating and rating.value is not None:
            correct(rating, value)
        else:
            rate(item, member.child, self.rater, self.moment, value)


def _name(member: Member, column: ItemColumn) -> str:
    return f"child{member.child.pk}-item{column.item.pk}"
