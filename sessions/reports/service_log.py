"""One row for each child in each session."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from sessions.records.models import Attendance, Note, Session
from sessions.roster.directory import Directory

HEADINGS = (
    "Date",
    "Session start",
    "Child",
    "Child number",
    "Group",
    "Service",
    "Children present",
    "Attendance",
    "Child minutes",
    "Staff minutes",
    "Activity",
    "Facilitator",
    "Attendance confirmed",
    "Note",
    "Minutes estimated",
)


def service_log(
    sessions: QuerySet[Session], directory: Directory
) -> tuple[list[tuple[object, ...]], set[int]]:
    """The rows under their headings, and the ids of the children in them."""
    signed = Note.objects.standing().filter(
        session=OuterRef("session"), child=OuterRef("child"), signed_at__isnull=False
    )
    entries = list(
        Attendance.objects.filter(session__in=sessions)
        .annotate(signed=Exists(signed))
        .order_by("session__started_at", "session", "pk")
        .values_list("session", "child", "status", "minutes", "signed")
    )
    by_id = {session.pk: session for session in sessions.defer("summary")}
    statuses, kinds = dict(Attendance.Status.choices), dict(Session.Kind.choices)
    zone = timezone.get_current_timezone()
    rows: list[tuple[object, ...]] = [HEADINGS]
    counted = set()
    for session_id, child_id, status, minutes, is_signed in entries:
        session = by_id[session_id]
        start = session.started_at.astimezone(zone)
        # The minutes stay with whoever gave them. Names and typed text go with the group.
        group = directory.groups.get(session.group_id)
        owes_a_note = not session.is_class and status != Attendance.Status.ABSENT
        rows.append(
            (
                start.date(),
                f"{start:%H:%M}",
                directory.label(group.pk, child_id) if group else "",
                child_id,
                group.name if group else "No longer yours",
                kinds[session.kind],
                session.group_size,
                statuses[status],
                minutes,
                # On a session's first row only, so that the column adds up.
                None if session_id in counted else session.minutes,
                session.activity if group else "",
                session.led_by_name,
                "Yes" if session.attendance_confirmed_at else "No",
                "Signed" if is_signed else "Not signed" if owes_a_note else "Not needed",
                "Yes" if session.length_is_estimate else "No",
            )
        )
        counted.add(session_id)
    return rows, {entry[1] for entry in entries}
