from collections.abc import Iterable

from django import template

from sessions.live.room import LiveTable

register = template.Library()


@register.simple_tag
def waiting_questions(tables: Iterable[LiveTable]) -> int:
    """Count the questions that ending the session would drop."""
    queued = {prompt.response for table in tables for prompt in table.queue}
    return sum(not (each.is_settled or each.jot or any(each.hands)) for each in queued)
