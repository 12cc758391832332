"""What a group, goal, grade or membership was earlier, so that each day keeps its own."""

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


class FormerGrade(models.Model):
    """A child's grade until a class list gave them the next."""

    child = models.ForeignKey("roster.Child", models.CASCADE, related_name="former_grades")
    grade = models.CharField(max_length=20)
    until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.grade


class OtherStay(models.Model):
    """A time in a group besides a membership's own dates: before a return, or for one session."""

    membership = models.ForeignKey("roster.Membership", models.CASCADE, related_name="other_stays")
    joined_at = models.DateTimeField(null=True)
    left_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"stay of membership {self.membership_id}"
