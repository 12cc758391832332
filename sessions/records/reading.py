"""Notes that an adult has read what a child typed or drew."""

from collections.abc import Iterable

from sessions.records.models import Response
from sessions.unwritable import if_writable


@if_writable()
def mark_read(responses: Iterable[Response]) -> None:
    for response in responses:
        if response.unread:
            response.unread = False
            response.save(update_fields=["unread"])
