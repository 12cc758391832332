"""What the children of a room have rated, before and after."""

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
    offered: str = ""
    """The one moment that this session has a step for, if any."""

    @classmethod
    def of(cls, room: Room) -> "RoomRatings":
        """A pass or an “after” from another day is asked again."""
        session = room.session
        items = list(session.group.rating_items.in_use().filter(is_count=False))
        own = list(Rating.objects.filter(item__in=items, rater=Rating.Rater.CHILD))

        def stands(rating: Rating) -> bool:
            if room.rates_again_from and rating.at < room.rates_again_from:
                return False
            is_recent = rating.moment == Moment.BEFORE or rating.at > session.started_at - SAME_DAY
            return rating.session_id == session.pk or bool(rating.value and is_recent)

        given = {(each.child_id, each.moment, each.item_id): each for each in filter(stands, own)}
        return cls(items, given, _moment_of(session, own) if items else "")

    @property
    def await_a_beginning(self) -> bool:
        return self.offered == Moment.BEFORE and not self.given

    def left_for(self, child_id: int, moment: str) -> list[RatingItem]:
        return [item for item in self.items if (child_id, moment, item.pk) not in self.given]

    def latest(self, child_id: int, moment: str, session: Session) -> Rating | None:
        """The answer that a child can go back to: their own, and from today."""
        given = (self.given.get((child_id, moment, item.pk)) for item in reversed(self.items))
        return next((each for each in given if each and each.session_id == session.pk), None)


def _moment_of(session: Session, ratings: list[Rating]) -> str:
    """Return “after” in a plan's last week, and “before” until every child has given that.

    With no weeks planned, “after” follows from the session after the first “before”.
    """
    if taken := [each.moment for each in ratings if each.session_id == session.pk]:
        return taken[0]
    earlier = session.group.sessions.filter(started_at__lt=session.started_at)
    if not earlier.exists():
        return Moment.BEFORE
    rated = {each.child_id for each in ratings if each.moment == Moment.BEFORE and each.value}
    week = session.week
    later = Q(number__gt=week.number) if week else Q(day__gte=session.started_at.date())
    if (rated or week) and not open_weeks([session.group_id]).filter(later).exists():
        return Moment.AFTER
    return Moment.BEFORE if session.attendance.came().exclude(child__in=rated).exists() else ""
