from django.conf import settings
from django.db import models

from sessions.roster.models import Group


class Letter(models.Model):
    """A group's own wording. Without one, a letter has the wording that Circledeck ships."""

    class Kind(models.TextChoices):
        SLIP = "slip", "Permission slip"
        WEEK = "week", "Weekly half page"
        CERTIFICATE = "certificate", "Certificate"

    group = models.ForeignKey(Group, models.CASCADE, related_name="letters")
    kind = models.CharField(max_length=11, choices=Kind)
    language = models.CharField(max_length=2, choices=settings.LANGUAGES)
    text = models.TextField(max_length=6000)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "kind", "language"], name="one_wording")
        ]

    def __str__(self) -> str:
        return f"{self.kind} letter of group {self.group_id}"
