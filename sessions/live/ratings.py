"""What the children of a room have rated, before and after."""

from dataclasses import dataclass

from sessions.plans.models import RatingItem
from sessions.records.models import Rating, Session


@dataclass
class RoomRatings:
    items: list[RatingItem]
    given: dict[tuple[int, str, int], Rating]
    """By child, moment and item."""

    @classmethod
    def of(cls, session: Session) -> "RoomRatings":
        """A child who passed on another day is asked again."""
        items = list(session.group.rating_items.in_use().filter(is_count=False))
        own = Rating.objects.filter(item__in=items, rater=Rating.Rater.CHILD)
        standing = (each for each in own if each.value or each.session_id == session.pk)
        return cls(items, {(each.child_id, each.moment, each.item_id): each for each in standing})

    @property
    def await_a_beginning(self) -> bool:
        return bool(self.items) and not self.given

    def left_for(self, child_id: int, moment: str) -> list[RatingItem]:
        return [item for item in self.items if (child_id, moment, item.pk) not in self.given]

    def latest(self, child_id: int, moment: str, session: Session) -> Rating | None:
        """The answer that a child can go back to: their own, and from today."""
        given = (self.given.get((child_id, moment, item.pk)) for item in reversed(self.items))
        return next((each for each in given if each and each.session_id == session.pk), None)
