"""What a note opens with. Software prefills facts, never a judgment."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from sessions.records.models import Attendance, GoalTry, Response, Session
from sessions.records.notes.blocks import Block, Kind
from sessions.records.notes.visits import Visit
from sessions.roster.models import Goal


def day(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{local:%B} {local.day}, {local.year}"


def clock(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{local.hour % 12 or 12}:{local:%M} {'a.m.' if local.hour < 12 else 'p.m.'}"


def day_and_clock(moment: datetime) -> str:
    return f"{day(moment)} at {clock(moment)} {timezone.localtime(moment):%Z}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def facts(visit: Visit) -> list[Block]:
    session = visit.session
    blocks = [
        Block(Kind.FACT, "Time", _times(session)),
        Block(Kind.FACT, "Attendance", _attendance(visit.attendance)),
    ]
    if visit.attendance and not visit.attended:
        return blocks
    blocks += [
        Block(Kind.FACT, "Group size", counted(visit.group_size, "child", "children")),
        Block(Kind.FACT, "Led by", str(session.led_by)),
        Block(Kind.DETAIL, "Activity", session.activity),
        Block(Kind.DETAIL, "Topics", "; ".join(filter(None, [session.topics, *visit.topics]))),
        Block(Kind.FACT, "Taking part", _taking_part(visit)),
        *(Block(Kind.FACT, entry.get_moment_display(), str(entry)) for entry in visit.check_ins),
        *goal_facts(visit.tries),
    ]
    return [block for block in blocks if block.text]


def goal_facts(tries: Iterable[GoalTry]) -> list[Block]:
    results: dict[Goal, Counter[str]] = {}
    for attempt in tries:
        results.setdefault(attempt.goal, Counter())[attempt.result] += 1
    return [
        Block(Kind.DETAIL, "Goal", goal.text, _goal_counts(goal, counts), about_child=True)
        for goal, counts in results.items()
    ]


def _goal_counts(goal: Goal, counts: Counter[str]) -> str:
    chances = counted(counts.total(), "chance")
    parts = [f"on their own in {counts[GoalTry.Result.ON_THEIR_OWN]} of {chances}"]
    for result in (GoalTry.Result.WITH_A_PROMPT, GoalTry.Result.NOT_YET):
        if counts[result]:
            parts.append(f"{counts[result]} {result.label.lower()}")
    return f"{', '.join(parts)}; target {goal.target} of {goal.out_of}"


def _times(session: Session) -> str:
    if session.ended_at is None:
        return f"{day_and_clock(session.started_at)}, still running"
    # Not `ended_at`: the confirmed minutes correct a session that was left open.
    end = session.started_at + timedelta(minutes=session.minutes)
    start = session.started_at
    return f"{day(start)}, {clock(start)} to {clock(end)} {timezone.localtime(end):%Z}"


def _attendance(entry: Attendance | None) -> str:
    if entry is None:
        return "Not recorded"
    parts = [entry.get_status_display()]
    if entry.status != Attendance.Status.ABSENT:
        if entry.arrived_at:
            parts.append(f"arrived {clock(entry.arrived_at)}")
        if entry.left_at:
            parts.append(f"left {clock(entry.left_at)}")
        if entry.minutes:
            parts.append(counted(entry.minutes, "minute"))
    return ", ".join(parts)


def _taking_part(visit: Visit) -> str:
    if visit.session.on_paper and not visit.responses:
        return ""  # Nothing was counted, which is not the same as none.
    answers = [each for each in visit.responses if each.status == Response.Status.ANSWERED]
    passes = sum(each.status == Response.Status.PASSED for each in visit.responses)
    unconfirmed = sum(each.how == Response.How.SAID and not each.confirmed for each in answers)
    own_word = f" ({unconfirmed} by the child’s own report)" if unconfirmed else ""
    return f"{counted(len(answers), 'answer')}{own_word}, {counted(passes, 'pass', 'passes')}"
