from datetime import date
from typing import Any

from django.db import models
from django.utils import timezone

from sessions.plans.models.plans import Week
from sessions.roster.models import Child, Group
from sessions.staff.models import Facilitator


class MissedMeeting(models.Model):
    """A planned date on which the group did not meet. It is a record, and outlasts the plan."""

    class Kind(models.TextChoices):
        SKIPPED = "skipped", "Skipped"  # No meeting was due, as on a holiday.
        CANCELED = "canceled", "Canceled"  # One was due, so the service log says why not.

    group = models.ForeignKey(Group, models.CASCADE, related_name="missed_meetings")
    group_name = models.CharField(max_length=80, blank=True)
    week = models.OneToOneField(
        Week,
        models.SET_NULL,
        null=True,
        related_name="missed",
        help_text="Empty if the week was put off to a later date.",
    )
    kind = models.CharField(max_length=8, choices=Kind)
    reason = models.CharField(max_length=120, blank=True)
    starts_at = models.DateTimeField(db_index=True)
    minutes = models.PositiveSmallIntegerField(help_text="As planned.")
    children = models.ManyToManyField(Child, related_name="missed_meetings")
    led_by = models.ForeignKey(Facilitator, models.PROTECT, related_name="+")
    led_by_name = models.CharField(max_length=150)

    def __str__(self) -> str:
        return f"{self.kind} meeting of group {self.group_id}"

    def save(self, *args: Any, **options: Any) -> None:
        self.group_name = self.group_name or self.group.name_at(self.starts_at)
        super().save(*args, **options)

    @property
    def day(self) -> date:
        return timezone.localdate(self.starts_at)
