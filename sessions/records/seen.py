from datetime import datetime
from typing import NamedTuple

from django.db.models import Max, Sum

from sessions.records.access import sessions_of
from sessions.records.models import Attendance
from sessions.staff.models import Facilitator


class Seen(NamedTuple):
    last: datetime
    minutes: int


def seen_by(facilitator: Facilitator) -> dict[int, Seen]:
    """By child, in the facilitator's groups. A child who never came is left out."""
    came = Attendance.objects.came().filter(session__in=sessions_of(facilitator))
    rows = came.values_list("child").annotate(Max("session__started_at"), Sum("minutes"))
    return {child: Seen(last, minutes) for child, last, minutes in rows}
