"""Everything that was recorded in a session, as one list in order of time."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from safeforms.autosave import DraftForm, TextForm
from sessions.paperwork.review.forms import ResponseForm
from sessions.records.models import CheckIn, Concern, GoalTry, QuickNote, Response, Session
from sessions.records.totals import FEW_HANDS, Count, count_rows, totals
from sessions.roster.labels import group_labels


@dataclass(frozen=True)
class Entry:
    kind: str
    at: datetime
    child_id: int | None
    who: str
    row: CheckIn | Concern | GoalTry | QuickNote | Response
    form: DraftForm | None = None
    # The concern that was raised from it.
    concern: Concern | None = None
    is_counted: bool = True
    counts: tuple[Count, ...] = ()
    few_hands = FEW_HANDS


def timeline(session: Session) -> list[Entry]:
    labels = group_labels(session.group)
    concerns = list(session.concerns.all())
    from_response = {concern.response_id: concern for concern in concerns}
    from_quick_note = {concern.quick_note_id: concern for concern in concerns}
    responses = list(session.responses.select_related("child").order_by("pk"))
    counted = set(session.goal_tries.counted().values_list("pk", flat=True))

    def about(child_id: int | None, nobody: str = "The group") -> tuple[int | None, str]:
        return child_id, nobody if child_id is None else labels.get(child_id, "")

    entries = [
        *(Entry("check-in", row.at, *about(row.child_id), row) for row in session.check_ins.all()),
        *_counts(responses),
        *(
            Entry(
                "response",
                row.shown_at or row.asked_at,
                *about(row.child_id, "The adult"),
                row,
                ResponseForm(row),
                from_response.get(row.pk),
            )
            for row in responses
            if not row.is_for_the_room
            if row.was_asked or row.answer or row.drawing or row.jot or row.pk in from_response
        ),
        *(
            Entry("try", row.at, *about(row.goal.child_id), row, is_counted=row.pk in counted)
            for row in session.goal_tries.select_related("goal").order_by("pk")
        ),
        *(
            Entry(
                "quick-note",
                row.at,
                *about(row.child_id),
                row,
                TextForm(row.text),
                from_quick_note.get(row.pk),
            )
            for row in session.quick_notes.order_by("pk")
        ),
        *(Entry("concern", row.raised_at, *about(row.child_id), row) for row in concerns),
    ]
    return sorted(entries, key=lambda entry: entry.at)


def _counts(responses: list[Response]) -> Iterator[Entry]:
    """Yield each question to the room with its hands, and each poll with its totals."""
    polls = defaultdict(list)
    for row in responses:
        if row.is_for_the_room and row.shown_at:
            counts = count_rows(row.face("en"), row.hands) if any(row.hands) else ()
            yield Entry("hands", row.shown_at, None, "The room", row, counts=counts)
        elif row.asked_with and row.is_tapped:
            polls[row.asked_with].append(row)
    for answers in polls.values():
        counts = count_rows(answers[0].face("en"), totals(answers))
        yield Entry("totals", answers[0].asked_at, None, "Each child", answers[0], counts=counts)
