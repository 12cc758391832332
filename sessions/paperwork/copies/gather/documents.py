"""Arranges a child's records as the parts and blocks of each kind of document.

A `finder` is used only to see that a signed note, which says "a peer", already quotes an answer.
"""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from sessions.paperwork import note_content
from sessions.paperwork.child_session import ChildSessionRecord, question_of, quotes_of
from sessions.paperwork.copies.document import Document, Part
from sessions.paperwork.copies.gather import holding
from sessions.paperwork.copies.gather.consent import consent_blocks
from sessions.paperwork.facts import facts, goal_facts, if_estimated
from sessions.plans.models import MissedMeeting
from sessions.ratings.papers import rating_parts, ratings_of
from sessions.records.blocks import Block, Kind, with_guests
from sessions.records.models import GoalReview, Note, Rating, Response, Session
from sessions.records.phrasing import counted, day
from sessions.redaction.blocks import cleaned
from sessions.redaction.check import NameCheck
from sessions.redaction.finder import NameFinder
from sessions.roster.models import Child, Goal, Group, baseline_key, goal_key


def note_document(record: ChildSessionRecord) -> Document:
    part = Part("", _for_a_copy(_note_blocks(record), record.session, record.flagged))
    return Document(record.child, "Session note", day(record.session.started_at), [part])


def signed_document(note: Note, child: Child, session: Session, flagged: set[str]) -> Document:
    part = Part("", _for_a_copy(note_content.signed(note), session, flagged))
    return Document(child, "Session note", day(session.started_at), [part])


def range_document(
    child: Child,
    records: list[ChildSessionRecord],
    ratings: Iterable[Rating],
    finder: NameFinder,
    *,
    with_answers: bool,
) -> Document:
    records = [record for record in records if not record.is_blank]
    parts = [_overview(records)] if records else []
    for record in records:
        blocks = _note_blocks(record)
        if with_answers:
            blocks += _other_answers(record, blocks, finder)
        parts.append(_session_part(record, blocks))
    parts += [Part(*each) for each in rating_parts(ratings)]
    return Document(child, "Session record", _period(records), parts)


def request_document(
    child: Child, records: list[ChildSessionRecord], groups: QuerySet[Group], finder: NameFinder
) -> Document:
    """Return all that is held about the child, except what `take_out.withheld` counts."""
    records = [record for record in records if not record.is_blank]
    parts = [_about(child, groups), _overview(records), *_reviews(child, groups)]
    for record in records:
        blocks = _note_blocks(record)
        given = {block.label for block in blocks}
        blocks += [block for block in record.summary() if block.label not in given]
        blocks += _other_answers(record, blocks, finder)
        for note in record.notes:
            if note.in_error:
                blocks += holding.as_entered_in_error(note, note_content.signed(note))
            elif note.addendum_draft:
                blocks.append(note_content.next_addendum(note, "Addendum, not signed"))
        parts.append(_session_part(record, blocks))
    parts += [Part(*each) for each in rating_parts(ratings_of(child, groups))]
    return Document(child, "Records", f"As held on {day(timezone.now())}", parts)


def _note_blocks(record: ChildSessionRecord) -> list[Block]:
    note = record.note
    if note is None:
        return [*facts(record), *record.summary()]
    if note.signed_at:
        return note_content.signed(note)
    unsigned = Block(Kind.STATUS, text="Draft: this note is not signed.")
    return [*note_content.drafted(note, record), unsigned]


def _other_answers(
    record: ChildSessionRecord, note: list[Block], finder: NameFinder
) -> list[Block]:
    """Return the answers, jots and quick notes that the note does not already quote."""
    quoted, check = {block.source: block for block in note}, NameCheck(finder)

    def is_quoted(block: Block) -> bool:
        if (quote := quoted.get(block.source)) is None:
            return False
        plain = cleaned(block, check).text
        return quote.text in (block.text, plain) or cleaned(quote, check).text == plain

    blocks = [block for response in record.responses for block in _response_blocks(response)]
    blocks += [quote for quote in record.quotes() if quote.source.startswith("quick-")]
    blocks = [
        block for block in blocks if block.source not in record.flagged and not is_quoted(block)
    ]
    return [Block(Kind.TEXT, "Also recorded in this session"), *blocks] if blocks else []


def _response_blocks(response: Response) -> list[Block]:
    quotes = quotes_of(response)
    if quotes or not response.was_asked:
        return quotes
    source = f"answer-{response.pk}"
    return [Block(Kind.QUOTE, question_of(response), aside=response.outcome, source=source)]


def _session_part(record: ChildSessionRecord, blocks: list[Block]) -> Part:
    blocks = _for_a_copy(blocks, record.session, record.flagged)
    return Part(f"Session on {day(record.session.started_at)}", blocks)


def _for_a_copy(blocks: list[Block], session: Session, flagged: set[str]) -> list[Block]:
    return with_guests(holding.for_a_copy(blocks, session.pk, flagged), session)


def _overview(records: list[ChildSessionRecord]) -> Part:
    attended = [record.attendance for record in records if record.attendance and record.attended]
    minutes = counted(sum(entry.minutes for entry in attended), "minute")
    expected = counted(sum(record.was_expected for record in records), "session")
    attendance = f"{len(attended)} of {expected}, {minutes} in all"
    attendance += if_estimated(*(record.session for record in records if record.attended))
    tries = [attempt for record in records for attempt in record.tries]
    return Part("Overview", [Block(Kind.FACT, "Attendance", attendance), *goal_facts(tries)])


def _about(child: Child, groups: QuerySet[Group]) -> Part:
    canceled = child.missed_meetings.filter(group__in=groups, kind=MissedMeeting.Kind.CANCELED)
    blocks = [
        Block(Kind.FACT, "Legal name", child.legal_name, source="legal-name"),
        Block(Kind.FACT, "Student ID", child.student_id, source="student-id"),
        Block(Kind.FACT, "Grade", child.grade, source="grade"),
        Block(Kind.DETAIL, "Teacher", child.teacher, source="teacher", names_an_adult=True),
        Block(Kind.FACT, "Nicknames", child.nicknames, source="nicknames"),
        Block(Kind.FACT, "Language", child.get_language_display()),
        *consent_blocks(child, groups),
        *(_goal(goal) for goal in child.goals.filter(group__in=groups).order_by("pk")),
        *(
            Block(Kind.FACT, "Minutes owed", f"{owed}, {day(owed.start)} to {day(owed.end)}")
            for owed in child.minutes_owed.filter(group__in=groups).order_by("start")
        ),
        *(block for meeting in canceled.order_by("starts_at") for block in _canceled(meeting)),
    ]
    return Part("About the child", [block for block in blocks if block.text])


def _canceled(meeting: MissedMeeting) -> list[Block]:
    reason = Block(Kind.DETAIL, "Reason", meeting.reason, source=f"canceled-{meeting.pk}")
    return [Block(Kind.FACT, "Canceled", day(meeting.starts_at)), holding.as_a_reason(reason)]


def _reviews(child: Child, groups: QuerySet[Group]) -> list[Part]:
    reviews = GoalReview.objects.filter(goal__child=child, goal__group__in=groups)
    return [
        Part(f"Progress on {day(review.day)}", _review_blocks(review))
        for review in reviews.select_related("goal", "author").prefetch_related("goal__former")
    ]


def _review_blocks(review: GoalReview) -> list[Block]:
    goal, baseline = goal_key(review.goal_id), baseline_key(review.goal_id)
    blocks = [
        Block(Kind.DETAIL, "Goal", review.wording, source=goal, about_child=True),
        Block(Kind.DETAIL, "Baseline", review.baseline, source=baseline, about_child=True),
        Block(Kind.FACT, "Status", review.get_status_display()),
        Block(Kind.FACT, "Written by", str(review.author)),
        Block(Kind.TEXT, "Comment", review.comment, source=review.source, about_child=True),
    ]
    return [block for block in blocks if block.text]


def _goal(goal: Goal) -> Block:
    closed = f"; closed {day(goal.closed_at)}" if goal.closed_at else ""
    aside = f"target {goal.target} of {goal.out_of}{closed}"
    return Block(Kind.DETAIL, "Goal", goal.text, aside, source=goal_key(goal.pk), about_child=True)


def _period(records: list[ChildSessionRecord]) -> str:
    if not records:
        return "No sessions"
    first, last = day(records[0].session.started_at), day(records[-1].session.started_at)
    return first if first == last else f"{first} to {last}"
