from collections.abc import Iterator
from datetime import date

from django.db import models
from django.db.models import F, Q

from sessions.days import A_DAY


class Span(models.Model):
    first = models.DateField()
    last = models.DateField()

    class Meta:
        abstract = True
        ordering = ["first", "last"]
        constraints = [
            models.CheckConstraint(condition=Q(first__lte=F("last")), name="%(class)s_in_order")
        ]

    def days(self) -> Iterator[date]:
        return (self.first + n * A_DAY for n in range((self.last - self.first).days + 1))


class SchoolYear(Span):
    def __str__(self) -> str:
        years = dict.fromkeys((self.first.year, self.last.year))
        return f"School year {' to '.join(map(str, years))}"


class DaysOff(Span):
    name = models.CharField(max_length=60)

    class Meta(Span.Meta):
        verbose_name_plural = "days off"

    def __str__(self) -> str:
        return self.name
