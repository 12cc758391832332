from collections.abc import Iterable

from sessions.staff.models import Access, Facilitator


def log_access(
    by: Facilitator,
    kind: Access.Kind,
    child_ids: Iterable[int],
    what: str,
    group_id: int | None = None,
) -> None:
    """`what` is a fixed phrase such as "session note", never a name or a child's words.

    Give the group if the record belongs to one: the entry is then for its leaders' eyes.
    """
    Access.objects.bulk_create(
        Access(facilitator=by, kind=kind, child_id=child_id, what=what, group_id=group_id)
        for child_id in child_ids
    )
