from django.db import models
from django.utils import timezone

from sessions.records.models.sessions import Session
from sessions.roster.models import Child
from sessions.staff.models import Facilitator


class Note(models.Model):
    """One child's note on one session. Signing freezes it."""

    class Format(models.TextChoices):
        FREE = "free", "Free line"
        DAP = "dap", "DAP"
        SOAP = "soap", "SOAP"
        BIRP = "birp", "BIRP"

    session = models.ForeignKey(Session, models.CASCADE, related_name="notes")
    child = models.ForeignKey(Child, models.CASCADE, related_name="notes")
    format = models.CharField(max_length=4, choices=Format, default=Format.FREE)
    sections = models.JSONField(default=dict, blank=True)
    # Everything written or signed, as plain text, for search.
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
    frozen = models.JSONField(null=True, blank=True)
    signed_by = models.ForeignKey(
        Facilitator, models.PROTECT, null=True, blank=True, related_name="+"
    )
    signed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "child"], name="one_note")]

    def __str__(self) -> str:
        return f"note {self.pk}"


class Addendum(models.Model):
    note = models.ForeignKey(Note, models.CASCADE, related_name="addenda")
    author = models.ForeignKey(Facilitator, models.PROTECT, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"addendum {self.pk}"


class PrivateNote(models.Model):
    """Seen by its author alone, and part of no export."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="private_notes")
    child = models.ForeignKey(
        Child, models.CASCADE, null=True, blank=True, related_name="private_notes"
    )
    author = models.ForeignKey(Facilitator, models.PROTECT, related_name="+")
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"private note {self.pk}"
