from collections.abc import Iterable

from django.db import transaction

from sessions.roster.class_lists.reader import Listed
from sessions.roster.class_lists.ticks import Line
from sessions.roster.models import Child, Group, Membership
from sessions.roster.stays import join


@transaction.atomic
def add_listed(group: Group, lines: Iterable[Line]) -> None:
    for line in lines:
        if known := line.same_as:
            _update(join(group, known), line.row)
        else:
            join(group, Child.objects.create(**line.row._asdict()))


def _update(membership: Membership, row: Listed) -> None:
    """Move a known child to the row's grade and teacher, and fill in a missing legal name or ID."""
    child = membership.child
    new = {"grade": row.grade, "teacher": row.teacher}
    if child.legal_name in ("", child.name):
        new["legal_name"] = row.legal_name
    if not child.student_id:
        new["student_id"] = row.student_id
    changed = [fact for fact, value in new.items() if value not in ("", getattr(child, fact))]
    for fact in changed:
        first, last = membership.replaced.get(fact, (None, None))
        now = getattr(child, fact)
        membership.replaced[fact] = [first if last == now else now, new[fact]]
        setattr(child, fact, new[fact])
    child.save(update_fields=changed)
    # After a session there is no undoing, so the old details are not kept.
    if not child.attendance.filter(session__group=membership.group_id).exists():
        membership.save(update_fields=["replaced"])


def to_put_back(membership: Membership) -> dict[str, str]:
    """Return what each detail was before a class list changed it, unless it has changed since."""
    replaced, child = membership.replaced.items(), membership.child
    return {fact: before for fact, (before, after) in replaced if getattr(child, fact) == after}
