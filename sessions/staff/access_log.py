from collections.abc import Iterable

from sessions.staff.models import Access, Facilitator


def log_access(by: Facilitator, kind: Access.Kind, child_ids: Iterable[int], what: str) -> None:
    """`what` is a fixed phrase such as "session note", never a name or a child's words."""
    Access.objects.bulk_create(
        Access(facilitator=by, kind=kind, child_id=child_id, what=what) for child_id in child_ids
    )
