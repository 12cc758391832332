from django.utils import timezone

from sessions.records.models import Concern, QuickNote, Response, Session
from sessions.staff.models import Facilitator


def flag(session: Session, by: Facilitator, source: Response | QuickNote | None) -> Concern:
    """Raise a concern with a copy of the source's words, or return its open one."""
    concern = Concern(session=session, raised_by=by)
    if source is not None:
        if existing := source.concerns.filter(closed_at=None).first():
            return existing
        concern.child_id = source.child_id
    if isinstance(source, Response):
        concern.response = source
        concern.words = source.exact_words
    elif source is not None:
        concern.quick_note, concern.words = source, source.text
    concern.save()
    return concern


def close(concern: Concern, by: Facilitator) -> None:
    concern.closed_by, concern.closed_at = by, timezone.now()
    concern.save(update_fields=["closed_by", "closed_at"])


def is_empty(concern: Concern) -> bool:
    """Whether it is open, has no text, and keeps nothing out of the child's copies."""
    held = [concern.closed_at, concern.words, concern.action_taken]
    if response := concern.response:
        held += [response.exact_words, response.drawing]
    if concern.quick_note:
        held.append(concern.quick_note.text)
    return not any(held)
