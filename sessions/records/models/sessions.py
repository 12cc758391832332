from django.db import models
from django.utils import timezone

from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator


class Session(models.Model):
    """One meeting of a group. It is running until it has an end."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="sessions")
    led_by = models.ForeignKey(Facilitator, models.PROTECT, related_name="+")
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    planned_minutes = models.PositiveSmallIntegerField(default=30)
    minutes = models.PositiveSmallIntegerField(default=0, help_text="The adult's, once it ended.")
    activity = models.CharField(max_length=200, blank=True)
    topics = models.CharField(max_length=200, blank=True, help_text="Where no card recorded them.")
    on_paper = models.BooleanField("played with real cards", default=False)
    attendance_confirmed_at = models.DateTimeField(null=True, blank=True)
    summary = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["group"], condition=models.Q(ended_at=None), name="one_running_session"
            )
        ]

    def __str__(self) -> str:
        return f"session {self.pk}"


class Attendance(models.Model):
    class Status(models.TextChoices):
        PRESENT = "present", "Present"
        LATE = "late", "Late"
        LEFT_EARLY = "left-early", "Left early"
        ABSENT = "absent", "Absent"

    session = models.ForeignKey(Session, models.CASCADE, related_name="attendance")
    child = models.ForeignKey(Child, models.CASCADE, related_name="attendance")
    status = models.CharField(max_length=10, choices=Status, default=Status.PRESENT)
    arrived_at = models.DateTimeField(null=True, blank=True, help_text="Only when late.")
    left_at = models.DateTimeField(null=True, blank=True, help_text="Only when early.")
    minutes = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "child"], name="one_attendance")]

    def __str__(self) -> str:
        return f"child {self.child_id} {self.status}"
