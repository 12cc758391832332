"""A second answer to one question is a response of its own, withheld wherever the first is."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from sessions.records.models import CopyChoice, Response

AS_ASKED = ("question_id", "wording", "wording_es", "topic", "faces", "language")


def add_to(asked: Response) -> Response:
    """Create an empty response to the same question, held back if another answer to it is."""
    copied = ("session_id", "child_id", "asked_at", "shown_at", *AS_ASKED)
    further = Response.objects.create(
        adds_to_id=asked.first_id, **{name: getattr(asked, name) for name in copied}
    )
    kind, choices = CopyChoice.Kind.HELD_BACK, CopyChoice.objects
    keys = [f"answer-{each.pk}" for each in to_the_same_questions([asked.pk])]
    if held := choices.filter(child=asked.child_id, kind=kind, key__in=keys).first():
        choices.get_or_create(child=held.child, kind=kind, key=f"answer-{further.pk}")
    return further


def to_the_same_questions(responses: Collection[int]) -> QuerySet[Response]:
    """Return these responses, with their child's other answers to the same questions."""
    firsts = Response.objects.filter(pk__in=responses).values(first=Coalesce("adds_to", "pk"))
    return Response.objects.filter(Q(pk__in=firsts) | Q(adds_to__in=firsts))
