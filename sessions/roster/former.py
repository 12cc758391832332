"""What a group or a goal was before a change, so that an entry made late takes its own day's."""

from django.db import models
from django.utils import timezone


class FormerGroupName(models.Model):
    group = models.ForeignKey("roster.Group", models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=80)
    until = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["until", "pk"]

    def __str__(self) -> str:
        return self.name


class FormerGoal(models.Model):
    goal = models.ForeignKey("roster.Goal", models.CASCADE, related_name="former")
    text = models.CharField(max_length=160)
    target = models.PositiveSmallIntegerField()
    out_of = models.PositiveSmallIntegerField()
    until = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["until", "pk"]

    def __str__(self) -> str:
        return self.text
