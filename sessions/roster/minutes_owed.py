from django.db import models
from django.db.models import F, Q


class MinutesOwed(models.Model):
    """Reads as "120 minutes a month, from September 1 to May 31"."""

    class Per(models.TextChoices):
        WEEK = "week"
        MONTH = "month"

    child = models.ForeignKey("roster.Child", models.CASCADE, related_name="minutes_owed")
    # Its leaders see this, as they do a goal. Sessions in their other groups count too.
    group = models.ForeignKey("roster.Group", models.CASCADE, related_name="minutes_owed")
    minutes = models.PositiveSmallIntegerField()
    per = models.CharField(max_length=5, choices=Per, default=Per.MONTH)
    start = models.DateField()
    end = models.DateField()
    on_days_off = models.BooleanField("owed on the school’s days off too", default=False)

    class Meta:
        verbose_name_plural = "minutes owed"
        constraints = [
            models.CheckConstraint(condition=Q(start__lte=F("end")), name="owed_dates_in_order")
        ]

    def __str__(self) -> str:
        return f"{self.minutes} minutes a {self.per}"
