from django.dispatch import Signal

from sessions.records.models import Note
from sessions.staff.models import StaffRequest

# Sent before a note is signed, with `request` and `note_page`. A receiver may return an address.
signing = Signal()


def step_before_signing(request: StaffRequest, note: Note) -> str | None:
    """Return the address of a page that must come first, if a higher layer has one."""
    answers = signing.send(Note, request=request, note_page=note.get_absolute_url())
    return next((address for _, address in answers if address), None)
