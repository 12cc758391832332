from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.utils import timezone

from sessions.plans.models import Week
from sessions.records.length import LONGEST
from sessions.roster.former import FormerGoal
from sessions.roster.models import Child, Goal, Group
from sessions.staff.models import Facilitator


class Session(models.Model):
    """One meeting of a group. It is running until it has an end.

    What was true that day is stored here, so that no later change to the group, a child or an
    account alters it. `attendance.recounting` keeps the counts in step with attendance.
    """

    class Kind(models.TextChoices):
        INDIVIDUAL = "individual", "Individual"
        SMALL_GROUP = "small-group", "Small group"
        CLASS = "class", "Class"

        @classmethod
        def of(cls, expected: int, *, is_class: bool) -> "Session.Kind":
            if is_class:
                return cls.CLASS
            return cls.INDIVIDUAL if expected == 1 else cls.SMALL_GROUP

    group = models.ForeignKey(Group, models.CASCADE, related_name="sessions")
    group_name = models.CharField(max_length=80, blank=True)
    # The minutes are theirs alone, whoever shares the group or takes it over.
    led_by = models.ForeignKey(Facilitator, models.PROTECT, related_name="+")
    led_by_name = models.CharField(max_length=150, blank=True)
    kind = models.CharField(max_length=11, choices=Kind, default=Kind.SMALL_GROUP)
    expected = models.PositiveSmallIntegerField("children expected", default=0)
    group_size = models.PositiveSmallIntegerField("children who came", default=0)
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When it was closed, which may be long after `finished_at`.
    ended_at = models.DateTimeField(null=True, blank=True)
    planned_minutes = models.PositiveSmallIntegerField(default=30)
    minutes = models.PositiveSmallIntegerField(default=0, help_text="The adult's, once it ended.")
    length_is_estimate = models.BooleanField(default=False, help_text="Until it is confirmed.")
    activity = models.CharField(max_length=200, blank=True)
    topics = models.CharField(max_length=200, blank=True, help_text="Where no card recorded them.")
    on_paper = models.BooleanField("played with real cards", default=False)
    attendance_confirmed_at = models.DateTimeField(null=True, blank=True)
    summary = models.TextField(blank=True)
    summary_is_a_draft = models.BooleanField(
        default=False, help_text="The plan wrote it, and nobody has confirmed or changed it."
    )
    guests = models.TextField(blank=True, help_text="Grown-ups who joined, one a line.")
    # The plan's week, if it was one, and what the plan said that day.
    week = models.ForeignKey(Week, models.SET_NULL, null=True, blank=True, related_name="sessions")
    week_label = models.CharField(max_length=20, blank=True, help_text="Such as “Week 3 of 6”.")
    objective = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["group"], condition=models.Q(ended_at=None), name="one_running_session"
            )
        ]

    def __str__(self) -> str:
        return f"session {self.pk}"

    def save(self, *args: Any, **options: Any) -> None:
        self.led_by_name = self.led_by_name or str(self.led_by)
        self.group_name = self.group_name or self.group.name_at(self.started_at)
        super().save(*args, **options)

    def goal_as_it_stood(self, goal: Goal) -> Goal | FormerGoal:
        return goal.as_at(self.started_at) if self.ended_at else goal

    @property
    def is_class(self) -> bool:
        return self.kind == self.Kind.CLASS

    @property
    def is_from_an_earlier_day(self) -> bool:
        """Not one that merely runs past midnight."""
        is_old = timezone.now() - self.started_at > LONGEST
        return is_old and timezone.localdate(self.started_at) < timezone.localdate()

    @property
    def guest_names(self) -> list[str]:
        return self.guests.splitlines()

    @property
    def planned(self) -> timedelta:
        return timedelta(minutes=self.planned_minutes)

    @property
    def finished_at(self) -> datetime:
        return self.started_at + timedelta(minutes=self.minutes)


class AttendanceQuerySet(models.QuerySet["Attendance"]):
    def expected(self) -> Self:
        return self.exclude(status=Attendance.Status.NOT_EXPECTED)

    def came(self) -> Self:
        return self.exclude(status__in=Attendance.AWAY)


class Attendance(models.Model):
    class Status(models.TextChoices):
        PRESENT = "present", "Present"
        LATE = "late", "Late"
        LEFT_EARLY = "left-early", "Left early"
        ABSENT = "absent", "Absent"
        NOT_EXPECTED = "not-expected", "Not expected"

    AWAY = (Status.ABSENT, Status.NOT_EXPECTED)

    session = models.ForeignKey(Session, models.CASCADE, related_name="attendance")
    child = models.ForeignKey(Child, models.CASCADE, related_name="attendance")
    status = models.CharField(max_length=12, choices=Status, default=Status.PRESENT)
    arrived_at = models.DateTimeField(null=True, blank=True, help_text="Only when late.")
    left_at = models.DateTimeField(null=True, blank=True, help_text="Only when early.")
    time_away = models.DurationField(default=timedelta, help_text="Left, and came back.")
    minutes = models.PositiveSmallIntegerField(default=0)
    reason = models.CharField(max_length=200, blank=True, help_text="Only for an absence.")
    # A day and not a session, because a canceled week has none.
    makes_up_for = models.DateField(null=True, blank=True, help_text="The day that they missed.")

    objects = AttendanceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "child"], name="one_attendance")]
        indexes = [
            models.Index(
                fields=["makes_up_for"],
                condition=models.Q(makes_up_for__isnull=False),
                name="make_ups",
            )
        ]

    def __str__(self) -> str:
        return f"child {self.child_id} {self.status}"

    @property
    def came(self) -> bool:
        return self.status not in self.AWAY

    @property
    def was_expected(self) -> bool:
        return self.status != self.Status.NOT_EXPECTED
