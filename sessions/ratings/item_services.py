from collections.abc import Iterable

from django.db import transaction

from sessions.plans.models import RatingItem
from sessions.roster.models import Group

COPIED = (*RatingItem.TEXTS, "more_is_better", "is_count")


@transaction.atomic
def begin_with(group: Group, patterns: Iterable[RatingItem]) -> bool:
    """Copy these items to the group. Return False if it has items already."""
    if Group.objects.select_for_update().get(pk=group.pk).rating_items.in_use().exists():
        return False
    for pattern in patterns:
        group.rating_items.create(**{name: getattr(pattern, name) for name in COPIED})
    return True


def remove(item: RatingItem) -> None:
    """Delete an item, or retire it if it has ratings, which stay in the results."""
    if item.ratings.exists():
        item.is_retired = True
        item.save(update_fields=["is_retired"])
    else:
        item.delete()
