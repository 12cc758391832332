from datetime import timedelta

from django.db import models

from sessions.days import midnight
from sessions.roster.models import Goal
from sessions.staff.models import Facilitator


class GoalReview(models.Model):
    """What the adult made of a goal on one day. A progress report shows the last in its dates."""

    class Status(models.TextChoices):
        MET = "met", "Goal met"
        ON_TRACK = "on-track", "On track to meet the goal"
        SOME = "some", "Some progress"
        LITTLE = "little", "Little or no progress"
        NOT_STARTED = "not-started", "Not worked on yet"

    goal = models.ForeignKey(Goal, models.CASCADE, related_name="reviews")
    author = models.ForeignKey(Facilitator, models.PROTECT, related_name="+")
    day = models.DateField()
    status = models.CharField(max_length=11, choices=Status, blank=True)
    comment = models.TextField(max_length=600, blank=True)
    baseline = models.CharField(max_length=80, blank=True)

    class Meta:
        ordering = ["day"]
        constraints = [models.UniqueConstraint(fields=["goal", "day"], name="one_review_a_day")]

    def __str__(self) -> str:
        return f"review {self.pk}"

    @property
    def child_id(self) -> int:
        return self.goal.child_id

    @property
    def wording(self) -> str:
        """The goal's words as they stood at the end of its day."""
        return self.goal.as_at(midnight(self.day + timedelta(days=1))).text

    @property
    def source(self) -> str:
        """The key by which its comment is held back from copies."""
        return f"review-{self.pk}"
