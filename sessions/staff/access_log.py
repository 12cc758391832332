from collections.abc import Iterable

from django.db import connection, transaction
from django.utils import timezone

from sessions.staff.models import Access, Facilitator

# `bulk_create` would split a whole caseload into several statements on SQLite.
_INSERT = (
    f"INSERT INTO {Access._meta.db_table} (facilitator_id, kind, child_id, what, at) "
    "VALUES (%s, %s, %s, %s, %s)"
)


def log_access(by: Facilitator, kind: Access.Kind, child_ids: Iterable[int], what: str) -> None:
    """`what` is a fixed phrase such as "session note", never a name or a child's words."""
    at = connection.ops.adapt_datetimefield_value(timezone.now())
    if rows := [(by.pk, kind.value, child_id, what, at) for child_id in child_ids]:
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            cursor.executemany(_INSERT, rows)
