"""What the children of a room have rated, before and after."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q

from sessions.live.models import Room
from sessions.plans.models import RatingItem
from sessions.plans.schedule import open_weeks
from sessions.records.models import Rating, Session

Moment = Rating.Moment
SAME_DAY = timedelta(hours=12)


@dataclass
class RoomRatings:
    items: list[RatingItem]
    given: dict[tuple[int, str, int], Rating]
    """By child, moment and item."""
    offered: tuple[str, ...]
    """The moments that this session has a step for. The last can be asked for again."""

    @classmethod
    def of(cls, room: Room) -> "RoomRatings":
        """A pass or an “after” from another day is asked again."""
        session = room.session
        items = list(session.group.rating_items.in_use().filter(is_count=False))
        own = list(Rating.objects.filter(item__in=items, rater=Rating.Rater.CHILD))

        offered = _moments_of(session, items, own) if items else ()

        def stands(rating: Rating) -> bool:
            again = rating.moment in offered[-1:] and room.rates_again_from
            if again and rating.at < again:
                return False
            is_recent = rating.moment == Moment.BEFORE or rating.at > session.started_at - SAME_DAY
            return rating.session_id == session.pk or bool(rating.value and is_recent)

        given = {(each.child_id, each.moment, each.item_id): each for each in filter(stands, own)}
        return cls(items, given, offered)

    @property
    def await_a_beginning(self) -> bool:
        return self.offered == (Moment.BEFORE,) and not self.given

    def can_ask_again(self, moment: str) -> bool:
        return moment in self.offered[-1:] and any(key[1] == moment for key in self.given)

    def left_for(self, child_id: int, moment: str) -> list[RatingItem]:
        return [item for item in self.items if (child_id, moment, item.pk) not in self.given]

    def latest(self, child_id: int, moment: str, session: Session) -> Rating | None:
        """The answer that a child can go back to: their own, and from today."""
        given = (self.given.get((child_id, moment, item.pk)) for item in reversed(self.items))
        return next((each for each in given if each and each.session_id == session.pk), None)


def _moments_of(session: Session, items: list[RatingItem], given: list[Rating]) -> tuple[str, ...]:
    """Return “before” until everybody has given it, and “after” once no later week is planned."""
    if not session.group.sessions.filter(started_at__lt=session.started_at).exists():
        return (Moment.BEFORE,)
    earlier = (each for each in given if each.value and each.session_id != session.pk)
    rated = Counter(each.child_id for each in earlier if each.moment == Moment.BEFORE)
    here = session.attendance.came().values_list("child", flat=True)
    week = session.week
    later = Q(number__gt=week.number) if week else Q(day__gte=session.started_at.date())
    is_over = not open_weeks([session.group_id]).filter(later).exists()
    if is_over and week:
        return (Moment.AFTER,)
    before = (Moment.BEFORE,) if any(rated[child] < len(items) for child in here) else ()
    return (*before, Moment.AFTER) if is_over and rated else before
