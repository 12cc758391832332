from collections.abc import Iterable

from django.db import transaction

from sessions.roster.access import children_of
from sessions.roster.class_lists.reader import Listed
from sessions.roster.models import Child, Group
from sessions.roster.names import id_key
from sessions.roster.services import join
from sessions.staff.models import Facilitator


def known_by_id(facilitator: Facilitator) -> dict[str, Child]:
    """Their own children only: a match in a colleague's would give away who is seen there."""
    children = children_of(facilitator).exclude(student_id="").order_by("-pk")
    return {key: child for child in children if (key := id_key(child.student_id))}


@transaction.atomic
def add_listed(group: Group, listed: Iterable[Listed], by: Facilitator) -> None:
    """A known child keeps their names, and moves to the list's grade and teacher."""
    known = known_by_id(by)
    for row in listed:
        key = id_key(row.student_id)
        if child := known.get(key):
            if child.legal_name in ("", child.name):
                child.legal_name = row.legal_name or child.legal_name
            child.grade, child.teacher = row.grade or child.grade, row.teacher or child.teacher
            child.save(update_fields=["legal_name", "grade", "teacher"])
        else:
            child = Child.objects.create(**row._asdict())
            if key:
                known[key] = child
        join(group, child)
