"""Completing a session's record. Rows are saved one by one, because running screens listen."""

from datetime import datetime

from django.db.models import TextChoices
from django.utils import timezone

from sessions.records.models import CheckIn, Response, Session
from sessions.roster.models import Child


class Outcome(TextChoices):
    OWN_WORD = "own-word", "Tapped “I said it”"
    SAID = "said", "Said it"
    PASSED = "passed", "Passed"
    NONE = "none", "Not answered"


def outcome_of(response: Response) -> str:
    """Return the outcome, or "" where the child's typing, choice or drawing settles it."""
    if response.answer or response.how in (Response.How.TYPED, Response.How.DREW):
        return ""
    if response.status == Response.Status.PASSED:
        return Outcome.PASSED
    if response.status != Response.Status.ANSWERED:
        return Outcome.NONE
    return Outcome.SAID if response.confirmed else Outcome.OWN_WORD


def complete_response(response: Response, outcome: str, jot: str) -> None:
    """Store an outcome and a jot. A first jot is an answer, unless the outcome was changed too."""
    if outcome == outcome_of(response) == Outcome.NONE and jot and not response.jot:
        outcome = Outcome.SAID
    if outcome != outcome_of(response):
        _set_outcome(response, outcome)
    response.jot = jot
    response.save()


def _set_outcome(response: Response, outcome: str) -> None:
    said = outcome in (Outcome.SAID, Outcome.OWN_WORD)
    response.how = Response.How.SAID if said else ""
    response.confirmed = outcome == Outcome.SAID
    if outcome == Outcome.NONE:
        # Not "shown", which would put the question back on a running table.
        response.status, response.answered_at = Response.Status.WITHDRAWN, None
    else:
        response.status = Response.Status.ANSWERED if said else Response.Status.PASSED
        response.answered_at = response.answered_at or timezone.now()


def moment_in(session: Session) -> datetime:
    """Return the time for something added now: the session's end, if it has ended."""
    return session.finished_at if session.ended_at else timezone.now()


def set_check_in(
    session: Session, child: Child, moment: str, feeling: str, size: int | None
) -> None:
    at = session.started_at if moment == CheckIn.Moment.IN else moment_in(session)
    values = {"feeling": feeling, "size": size, "entered_by_adult": True, "at": at}
    CheckIn.objects.update_or_create(session=session, child=child, moment=moment, defaults=values)
