"""Arranges a child's records as the parts and blocks of each kind of document.

A `finder` is used only to see that a signed note, which says "a peer", already quotes an answer.
"""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from sessions.paperwork import note_content
from sessions.paperwork.child_session import ChildSessionRecord, question_of, quotes_of
from sessions.paperwork.copies.document import Document, Part
from sessions.paperwork.facts import facts, goal_facts, if_estimated
from sessions.plans.models import MissedMeeting
from sessions.ratings.papers import rating_parts, ratings_of
from sessions.records.blocks import Block, Kind, with_guests
from sessions.records.models import GoalReview, Note, Rating, Response
from sessions.records.phrasing import counted, day
from sessions.redaction.blocks import cleaned
from sessions.redaction.check import NameCheck
from sessions.redaction.finder import NameFinder
from sessions.roster.models import Child, Goal, Group


def note_document(record: ChildSessionRecord) -> Document:
    part = Part("", with_guests(_unflagged(_note_blocks(record), record), record.session))
    return Document(record.child, "Session note", day(record.session.started_at), [part])


def signed_document(note: Note, child: Child, period: str, flagged: set[str]) -> Document:
    blocks = [block for block in note_content.signed(note) if block.source not in flagged]
    return Document(child, "Session note", period, [Part("", blocks)])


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
        given = {block.source for block in blocks}
        blocks += [block for block in record.summary() if block.source not in given]
        blocks += _other_answers(record, blocks, finder)
        for note in record.notes:
            if note.in_error:
                warning = Block(Kind.STATUS, text="The note below was entered in error.")
                blocks += [warning, *note_content.signed(note)]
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
    quoted = {block.source: block.text for block in note}

    def is_quoted(block: Block) -> bool:
        text = quoted.get(block.source)
        return text is not None and text in (block.text, cleaned(block, NameCheck(finder)).text)

    blocks = [block for response in record.responses for block in _response_blocks(response)]
    blocks += [quote for quote in record.quotes() if quote.source.startswith("quick-")]
    blocks = [block for block in _unflagged(blocks, record) if not is_quoted(block)]
    return [Block(Kind.TEXT, "Also recorded in this session"), *blocks] if blocks else []


def _response_blocks(response: Response) -> list[Block]:
    quotes = quotes_of(response)
    if quotes or not response.was_asked:
        return quotes
    source = f"answer-{response.pk}"
    return [Block(Kind.QUOTE, question_of(response), aside=response.outcome, source=source)]


def _session_part(record: ChildSessionRecord, blocks: list[Block]) -> Part:
    blocks = with_guests(_unflagged(blocks, record), record.session)
    return Part(f"Session on {day(record.session.started_at)}", blocks)


def _unflagged(blocks: list[Block], record: ChildSessionRecord) -> list[Block]:
    """Drop the blocks that a concern came from."""
    return [block for block in blocks if block.source not in record.flagged]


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
        Block(Kind.FACT, "Legal name", child.legal_name),
        Block(Kind.FACT, "Student ID", child.student_id),
        Block(Kind.FACT, "Grade", child.grade),
        Block(Kind.DETAIL, "Teacher", child.teacher, names_an_adult=True),
        Block(Kind.FACT, "Nicknames", child.nicknames),
        Block(Kind.FACT, "Language", child.get_language_display()),
        Block(Kind.FACT, "Consent", child.get_consent_display()),
        Block(Kind.DETAIL, "Consent by", child.consent_by, names_an_adult=True),
        Block(Kind.FACT, "Consent on", day(child.consent_on) if child.consent_on else ""),
        Block(
            Kind.FACT,
            "Their words",
            f"May {'' if child.words_may_be_recorded else 'not '}be recorded",
        ),
        *(_goal(goal) for goal in child.goals.filter(group__in=groups).order_by("pk")),
        *(
            Block(Kind.FACT, "Minutes owed", f"{owed}, {day(owed.start)} to {day(owed.end)}")
            for owed in child.minutes_owed.filter(group__in=groups).order_by("start")
        ),
        *(
            Block(Kind.DETAIL, "Canceled", each.reason or "No reason given", day(each.starts_at))
            for each in canceled.order_by("starts_at")
        ),
    ]
    return Part("About the child", [block for block in blocks if block.text])


def _reviews(child: Child, groups: QuerySet[Group]) -> list[Part]:
    reviews = GoalReview.objects.filter(goal__child=child, goal__group__in=groups)
    return [
        Part(f"Progress on {day(review.day)}", _review_blocks(review))
        for review in reviews.select_related("goal", "author")
    ]


def _review_blocks(review: GoalReview) -> list[Block]:
    blocks = [
        Block(Kind.DETAIL, "Goal", review.goal.text, about_child=True),
        Block(Kind.DETAIL, "Baseline", review.baseline, about_child=True),
        Block(Kind.FACT, "Status", review.get_status_display()),
        Block(Kind.FACT, "Written by", str(review.author)),
        Block(Kind.TEXT, "Comment", review.comment, source=review.source, about_child=True),
    ]
    return [block for block in blocks if block.text]


def _goal(goal: Goal) -> Block:
    closed = f"; closed {day(goal.closed_at)}" if goal.closed_at else ""
    aside = f"target {goal.target} of {goal.out_of}{closed}"
    return Block(Kind.DETAIL, "Goal", goal.text, aside, about_child=True)


def _period(records: list[ChildSessionRecord]) -> str:
    if not records:
        return "No sessions"
    first, last = day(records[0].session.started_at), day(records[-1].session.started_at)
    return first if first == last else f"{first} to {last}"
