from typing import Any

from django.template import Context, Library
from django.utils import timezone

from sessions.records.minutes.warnings import shortfalls
from sessions.roster.directory import Directory
from sessions.roster.models import Group

register = Library()
SHOWN = 5


@register.inclusion_tag("records/minutes/_warning.html", takes_context=True)
def minutes_warning(context: Context) -> dict[str, Any]:
    groups, today = Group.objects.led_by(context["user"]), timezone.localdate()
    found = shortfalls(list(groups.values_list("pk", flat=True)), today)
    directory = Directory(groups.filter(pk__in=[each.owed.group_id for each in found[:SHOWN]]))
    return {
        "shortfalls": [
            (directory.label(each.owed.group_id, each.owed.child_id), each)
            for each in found[:SHOWN]
        ],
        "more": len(found[SHOWN:]),
        "today": today,
    }
