"""What is noted during a session, apart from answers."""

from typing import Any, Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from sessions.records.models.sessions import Attendance, Session
from sessions.roster.models import Child, Goal
from sessions.staff.models import Facilitator


class Feeling(models.TextChoices):
    HAPPY = "happy", _("happy")
    CALM = "calm", _("calm")
    EXCITED = "excited", _("excited")
    TIRED = "tired", _("tired")
    SAD = "sad", _("sad")
    WORRIED = "worried", _("worried")
    ANGRY = "angry", _("angry")
    UNSURE = "unsure", _("not sure")


class CheckIn(models.Model):
    class Moment(models.TextChoices):
        IN = "in", "Check-in"
        OUT = "out", "Check-out"

    session = models.ForeignKey(Session, models.CASCADE, related_name="check_ins")
    child = models.ForeignKey(Child, models.CASCADE, related_name="check_ins")
    moment = models.CharField(max_length=3, choices=Moment)
    feeling = models.CharField(max_length=10, choices=Feeling)
    size = models.PositiveSmallIntegerField(null=True, help_text="Empty if only a face was picked.")
    entered_by_adult = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "child", "moment"], name="one_check_in"),
            models.CheckConstraint(condition=models.Q(size__range=(1, 5)), name="size_1_to_5"),
        ]

    def __str__(self) -> str:
        feeling = self.get_feeling_display()
        return f"{feeling}, {self.size} of 5" if self.size else feeling

    @property
    def is_finished(self) -> bool:
        """A child who has picked only a face is still asked how big the feeling is."""
        return self.size is not None or self.entered_by_adult


class GoalTryQuerySet(models.QuerySet["GoalTry"]):
    def counted(self) -> Self:
        """Not those of a child who did not come. They count again if that was the slip."""
        absent = Attendance.objects.filter(
            session=models.OuterRef("session"),
            child=models.OuterRef("goal__child"),
            status__in=Attendance.AWAY,
        )
        return self.filter(~models.Exists(absent))


class GoalTry(models.Model):
    class Result(models.TextChoices):
        ON_THEIR_OWN = "own", "On their own"
        WITH_A_PROMPT = "prompted", "With a prompt"
        NOT_YET = "not-yet", "Not yet"

    session = models.ForeignKey(Session, models.CASCADE, related_name="goal_tries")
    goal = models.ForeignKey(Goal, models.CASCADE, related_name="tries")
    result = models.CharField(max_length=10, choices=Result)
    # The goal's words and target as they stood in that session.
    wording = models.CharField(max_length=160, blank=True)
    target = models.PositiveSmallIntegerField()
    out_of = models.PositiveSmallIntegerField()
    at = models.DateTimeField(default=timezone.now)

    objects = GoalTryQuerySet.as_manager()

    def __str__(self) -> str:
        return self.get_result_display()

    def save(self, *args: Any, **options: Any) -> None:
        if not self.wording:
            self.wording, self.target, self.out_of = self.goal_that_day()
        super().save(*args, **options)

    def goal_that_day(self) -> tuple[str, int, int]:
        """Return the goal's words and target. All its tries in one session have the same."""
        if other := self.goal.tries.filter(session=self.session_id).first():
            return other.wording, other.target, other.out_of
        then = self.session.goal_as_it_stood(self.goal)
        return then.text, then.target, then.out_of


class QuickNote(models.Model):
    """A line about one child, or about the group when there is no child."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="quick_notes")
    child = models.ForeignKey(
        Child, models.CASCADE, null=True, blank=True, related_name="quick_notes"
    )
    author = models.ForeignKey(Facilitator, models.PROTECT, related_name="+")
    text = models.TextField(blank=True)
    # "Mark this moment" on a shared screen keeps only the time; the words can follow later.
    is_mark = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"quick note {self.pk}"
