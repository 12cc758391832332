"""The paperwork that a session still owes."""

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from sessions.records.access import sessions_of
from sessions.records.models import Attendance, Note, Session
from sessions.staff.models import Facilitator


def unfinished_sessions(facilitator: Facilitator) -> QuerySet[Session]:
    """Return the sessions that still owe paperwork, newest first.

    Each has `owes_attendance`, `owes_summary`, `owes_addendum` and the number `notes_owed`. A
    summary is there to go into the notes, so only a class owes one once those are signed.
    """
    signed = Note.objects.signed().filter(session=OuterRef("session"), child=OuterRef("child"))
    unsigned = (
        Attendance.objects.filter(~Exists(signed), session=OuterRef("pk"))
        .came()
        .values("session")
        .annotate(count=Count("pk"))
        .values("count")
    )
    no_summary, is_class = Q(summary="") | Q(summary_is_a_draft=True), Q(kind=Session.Kind.CLASS)
    return (
        sessions_of(facilitator)
        .exclude(ended_at=None)
        .annotate(
            notes_owed=Case(When(is_class, then=0), default=Coalesce(Subquery(unsigned), 0)),
            owes_attendance=Q(attendance_confirmed_at=None),
            owes_summary=no_summary,
            owes_addendum=Q(pk__in=Note.objects.exclude(addendum_draft="").values("session")),
        )
        .filter(
            Q(attendance_confirmed_at=None)
            | (is_class & no_summary)
            | Q(notes_owed__gt=0)
            | Q(owes_addendum=True)
        )
        .select_related("group")
        .order_by("-started_at")
    )
