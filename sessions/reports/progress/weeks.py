"""One child's sessions, each with what was counted in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, Exists, OuterRef

from sessions.records.models import Attendance, CheckIn, Concern, GoalTry, Note, Response
from sessions.roster.models import Child, Goal


@dataclass
class Tries:
    own: int = 0
    prompted: int = 0
    not_yet: int = 0

    @classmethod
    def counted(cls, results: Counter[str]) -> "Tries":
        result = GoalTry.Result
        return cls(
            results[result.ON_THEIR_OWN], results[result.WITH_A_PROMPT], results[result.NOT_YET]
        )

    @property
    def chances(self) -> int:
        return self.own + self.prompted + self.not_yet

    @property
    def percent(self) -> int:
        return round(100 * self.own / self.chances) if self.chances else 0

    def meets(self, goal: Goal) -> bool:
        return self.chances > 0 and self.own * goal.out_of >= goal.target * self.chances


@dataclass
class Week:
    """One session as it was for one child. Most groups meet weekly."""

    attendance: Attendance
    check_in: CheckIn | None = None
    check_out: CheckIn | None = None
    note: Note | None = None
    responses: list[Response] = field(default_factory=list)

    @property
    def when(self) -> datetime:
        return self.attendance.session.started_at

    @property
    def was_absent(self) -> bool:
        return self.attendance.status == Attendance.Status.ABSENT

    @property
    def answered(self) -> int:
        return sum(response.status == Response.Status.ANSWERED for response in self.responses)

    @property
    def passed(self) -> int:
        return sum(response.status == Response.Status.PASSED for response in self.responses)

    @property
    def percent_answered(self) -> int | None:
        asked = self.answered + self.passed
        return round(100 * self.answered / asked) if asked else None


@dataclass
class GoalProgress:
    goal: Goal
    overall: Tries
    weeks: list[tuple[Week, Tries]]

    @property
    def rows(self) -> list[tuple[Week, Tries, bool]]:
        return [(week, tries, tries.meets(self.goal)) for week, tries in self.weeks]

    @property
    def latest(self) -> tuple[Week, Tries, bool] | None:
        return next((row for row in reversed(self.rows) if row[1].chances), None)


def weeks_of(child: Child, attendance: Iterable[Attendance]) -> list[Week]:
    """Oldest first."""
    weeks = {entry.session_id: Week(entry) for entry in attendance}
    for check_in in child.check_ins.filter(session__in=weeks):
        if check_in.moment == CheckIn.Moment.IN:
            weeks[check_in.session_id].check_in = check_in
        else:
            weeks[check_in.session_id].check_out = check_in
    for note in child.notes.filter(session__in=weeks).order_by("pk"):  # The last one stands.
        weeks[note.session_id].note = note
    unasked = [Response.Status.WAITING, Response.Status.WITHDRAWN]
    responses = (
        child.responses.filter(session__in=weeks)
        .exclude(status__in=unasked, jot="")
        .annotate(is_concern=Exists(Concern.objects.filter(response=OuterRef("pk"))))
    )
    for response in responses.order_by("asked_at", "pk"):
        weeks[response.session_id].responses.append(response)
    return sorted(weeks.values(), key=lambda week: week.when)


def goal_progress(goals: Sequence[Goal], weeks: Sequence[Week]) -> list[GoalProgress]:
    overall: dict[int, Counter[str]] = defaultdict(Counter)
    by_session: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    tries = GoalTry.objects.filter(goal__in=goals).values_list("goal", "session", "result")
    for goal_id, session_id, result, count in tries.annotate(Count("pk")):
        overall[goal_id][result] += count
        by_session[goal_id, session_id][result] = count
    return [
        GoalProgress(
            goal,
            Tries.counted(overall[goal.pk]),
            [
                (week, Tries.counted(by_session[goal.pk, week.attendance.session_id]))
                for week in weeks
                if week.attendance.session.group_id == goal.group_id
            ],
        )
        for goal in goals
    ]
