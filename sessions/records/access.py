"""Fetching a record and checking access are one call. A stranger's record is a 404."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from sessions.records.models import Session
from sessions.roster.models import Group
from sessions.staff.models import Facilitator


def sessions_of(facilitator: Facilitator) -> QuerySet[Session]:
    return Session.objects.filter(group__in=Group.objects.led_by(facilitator))


def get_session(facilitator: Facilitator, pk: int) -> Session:
    return get_object_or_404(sessions_of(facilitator).select_related("group"), pk=pk)


def lock_session(facilitator: Facilitator, pk: int) -> Session:
    """Return the session, locked until the transaction ends, so that editors take turns."""
    return get_object_or_404(sessions_of(facilitator).select_for_update(no_key=True), pk=pk)
