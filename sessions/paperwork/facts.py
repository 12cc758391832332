"""What a note opens with. Software prefills facts, never a judgment."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.utils import timezone

from sessions.paperwork.child_session import ChildSessionRecord
from sessions.records.blocks import Block, Kind
from sessions.records.models import Attendance, GoalTry, Response, Session
from sessions.records.phrasing import clock, counted, day, day_and_clock
from sessions.roster.models import goal_key


def if_estimated(*sessions: Session) -> str:
    return " (estimated)" if any(session.length_is_estimate for session in sessions) else ""


def facts(record: ChildSessionRecord) -> list[Block]:
    session = record.session
    blocks = [
        Block(Kind.FACT, "Time", _times(session)),
        Block(Kind.FACT, "Attendance", _attendance(record.attendance, session)),
    ]
    if (entry := record.attendance) and not entry.came:
        reason = Block(Kind.DETAIL, "Reason", entry.reason, about_child=True)
        return [*blocks, reason] if entry.reason else blocks
    made_up = entry and entry.makes_up_for
    blocks += [
        Block(Kind.FACT, "Make-up for", day(made_up) if made_up else ""),
        Block(Kind.FACT, "Group size", counted(session.group_size, "child", "children")),
        Block(Kind.FACT, "Led by", session.led_by_name),
        Block(Kind.DETAIL, "Joined by", "; ".join(session.guest_names), names_an_adult=True),
        Block(Kind.DETAIL, "Objective", session.objective),
        Block(Kind.DETAIL, "Activity", session.activity),
        Block(Kind.DETAIL, "Topics", "; ".join(filter(None, [session.topics, *record.topics]))),
        Block(Kind.FACT, "Taking part", _taking_part(record)),
        *(Block(Kind.FACT, each.get_moment_display(), str(each)) for each in record.check_ins),
        *goal_facts(record.tries),
    ]
    return [block for block in blocks if block.text]


def goal_facts(tries: Iterable[GoalTry]) -> list[Block]:
    by_goal = defaultdict(list)
    for attempt in tries:
        by_goal[attempt.goal_id, attempt.wording].append(attempt)
    return [
        Block(Kind.DETAIL, "Goal", text, _goal_counts(its), source=goal_key(pk), about_child=True)
        for (pk, text), its in by_goal.items()
    ]


def _goal_counts(tries: list[GoalTry]) -> str:
    """Describe a goal's tries, with the target as it stood at the last one."""
    counts = Counter(attempt.result for attempt in tries)
    chances = counted(counts.total(), "chance")
    parts = [f"on their own in {counts[GoalTry.Result.ON_THEIR_OWN]} of {chances}"]
    for result in (GoalTry.Result.WITH_A_PROMPT, GoalTry.Result.NOT_YET):
        if counts[result]:
            parts.append(f"{counts[result]} {result.label.lower()}")
    return f"{', '.join(parts)}; target {tries[-1].target} of {tries[-1].out_of}"


def _times(session: Session) -> str:
    if session.ended_at is None:
        return f"{day_and_clock(session.started_at)}, still running"
    start, end = session.started_at, session.finished_at
    zone = f"{timezone.localtime(end):%Z}"
    return f"{day(start)}, {clock(start)} to {clock(end)} {zone}{if_estimated(session)}"


def _attendance(entry: Attendance | None, session: Session) -> str:
    if entry is None:
        return "Not recorded"
    parts = [entry.get_status_display()]
    if entry.came:
        if entry.arrived_at:
            parts.append(f"arrived {clock(entry.arrived_at)}")
        if entry.left_at:
            parts.append(f"left {clock(entry.left_at)}")
        if entry.minutes:
            parts.append(counted(entry.minutes, "minute") + if_estimated(session))
    return ", ".join(parts)


def _taking_part(record: ChildSessionRecord) -> str:
    if record.session.on_paper and not record.responses:
        return ""  # Nothing was counted, which is not the same as none.
    # A count of one more than a copy lists would point to the concern that is withheld.
    responses = [each for each in record.responses if f"answer-{each.pk}" not in record.flagged]
    answers = [each for each in responses if each.counts_as == Response.Status.ANSWERED]
    passes = sum(each.status == Response.Status.PASSED for each in responses)
    unconfirmed = sum(each.how == Response.How.SAID and not each.confirmed for each in answers)
    own_word = f" ({unconfirmed} by the child’s own report)" if unconfirmed else ""
    return f"{counted(len(answers), 'answer')}{own_word}, {counted(passes, 'pass', 'passes')}"
