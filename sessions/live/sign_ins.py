"""Play keeps a group's leaders signed in, although they touch no page."""

import time
from datetime import timedelta

from sessions.live.access import STILL_PLAYING
from sessions.live.room import LiveRoom
from sessions.staff.models import Facilitator
from sessions.staff.sign_ins import note_play

SECONDS_BETWEEN_WRITES = 60


def keep_leaders_signed_in(room: LiveRoom) -> None:
    """After an action in a session that was running. Their idle time starts when it ends."""
    if room.has_ended or abs(time.time() - room.leaders_kept_at) > SECONDS_BETWEEN_WRITES:
        room.leaders_kept_at = time.time()
        lasting = timedelta() if room.has_ended else STILL_PLAYING
        note_play(Facilitator.objects.filter(pk__in=room.staff), lasting)
