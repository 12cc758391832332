from django import template

from sessions.records.identity import identify
from sessions.roster.models import Child
from sessions.staff.models import Facilitator

register = template.Library()


@register.filter
def label_for(child: Child, reader: Facilitator) -> str:
    """Return the child's name, numbered if one of the reader's groups has a namesake."""
    return identify(child, reader).label
