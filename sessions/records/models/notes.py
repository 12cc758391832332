from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from sessions.records.models.sessions import Session
from sessions.roster.models import Child
from sessions.staff.models import Facilitator


class NoteQuerySet(models.QuerySet["Note"]):
    def standing(self) -> Self:
        # With a plain `False`, SQLite passes over the index that holds all that is asked.
        return self.filter(in_error__in=[False])

    def signed(self) -> Self:
        return self.standing().exclude(signed_at=None)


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
    # The draft: text by section, and the keys of what is ticked. Signing empties both.
    sections = models.JSONField(default=dict, blank=True)
    ticked = models.JSONField(default=list, blank=True)
    # Everything written or signed, as plain text, for search.
    text = models.TextField(blank=True)

    # The blocks of the note, exactly as they were signed.
    frozen = models.JSONField(null=True, blank=True)
    signed_by = models.ForeignKey(
        Facilitator, models.PROTECT, null=True, blank=True, related_name="+"
    )
    signed_at = models.DateTimeField(null=True, blank=True)
    addendum_draft = models.TextField(blank=True)
    # It stays on file, with the reason as its last addendum, and a new note may take its place.
    in_error = models.BooleanField("entered in error", default=False)

    objects = NoteQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["session", "child"], condition=Q(in_error=False), name="one_note"
            ),
            models.CheckConstraint(
                condition=Q(signed_at=None, signed_by=None, in_error=False)
                | Q(signed_at__isnull=False, signed_by__isnull=False),
                name="draft_or_signed",
            ),
        ]
        indexes = [
            models.Index(fields=["session", "child", "in_error", "signed_at"]),
            models.Index(
                fields=["session"], condition=~Q(addendum_draft=""), name="unsigned_addenda"
            ),
        ]

    def __str__(self) -> str:
        return f"note {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("paperwork:note", args=[self.session_id, self.child_id])


class Addendum(models.Model):
    note = models.ForeignKey(Note, models.CASCADE, related_name="addenda")
    author = models.ForeignKey(Facilitator, models.PROTECT, related_name="+")
    text = models.TextField()
    # Its blocks with the signature, as in `Note.frozen`.
    frozen = models.JSONField(default=list, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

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

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "child", "author"], name="one_private_note"),
            models.UniqueConstraint(
                fields=["session", "author"], condition=Q(child=None), name="one_on_the_group"
            ),
        ]

    def __str__(self) -> str:
        return f"private note {self.pk}"


class Phrases(models.Model):
    """What one adult often writes in notes. Only they see it."""

    author = models.OneToOneField(Facilitator, models.CASCADE, related_name="+")
    text = models.TextField(max_length=4000, blank=True)

    class Meta:
        verbose_name_plural = "phrases"

    def __str__(self) -> str:
        return f"phrases of {self.author_id}"

    @classmethod
    def of(cls, author: Facilitator) -> "Phrases":
        return cls.objects.filter(author=author).first() or cls(author=author)

    @property
    def lines(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, self.text.splitlines()))))
