"""Fetching a record and checking access are one call. A stranger's record is a 404."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from sessions.records.access import sessions_of
from sessions.records.models import Session
from sessions.records.notes.visits import Visit, visits
from sessions.roster.access import get_child
from sessions.staff.models import Facilitator


def lock_session(facilitator: Facilitator, pk: int) -> Session:
    """Inside a transaction, makes the session's editors take turns."""
    return get_object_or_404(sessions_of(facilitator).select_for_update(no_key=True), pk=pk)


def get_visit(facilitator: Facilitator, session: Session, child_pk: int) -> Visit:
    found = visits(get_child(facilitator, child_pk), Session.objects.filter(pk=session.pk))
    if not found:
        raise Http404
    return found[0]
