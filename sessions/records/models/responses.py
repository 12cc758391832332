from django.db import models
from django.utils import timezone

from sessions.records.models.sessions import Session
from sessions.roster.models import Child


class Response(models.Model):
    """A question that fell due, with its own copy of the wording, and what came of it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SHOWN = "shown"
        ANSWERED = "answered"
        PASSED = "passed"
        WITHDRAWN = "withdrawn"

    class How(models.TextChoices):
        SAID = "said"
        TYPED = "typed"
        CHOSE = "chose"
        SCALE = "scale"
        DREW = "drew"

    session = models.ForeignKey(Session, models.CASCADE, related_name="responses")
    # Empty when the adult answers: that enters no child's record.
    child = models.ForeignKey(Child, models.CASCADE, null=True, related_name="responses")
    # No foreign key: a response outlives its card. Empty for the facilitator's own question.
    question_id = models.BigIntegerField(null=True, blank=True)
    wording = models.CharField(max_length=300)
    wording_es = models.CharField(max_length=300, blank=True)
    topic = models.CharField(max_length=120, blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    how = models.CharField(max_length=5, choices=How, blank=True)
    # A child's own "I said it" stays unconfirmed until the adult agrees.
    confirmed = models.BooleanField(default=False)
    # What was typed, the choice that was tapped, or "3 of 5".
    answer = models.TextField(blank=True)
    drawing = models.JSONField(default=list, blank=True)
    jot = models.TextField(blank=True)
    unread = models.BooleanField(default=False)

    asked_at = models.DateTimeField(default=timezone.now)
    shown_at = models.DateTimeField(null=True, blank=True)
    answered_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"response {self.pk}"

    @property
    def is_settled(self) -> bool:
        return self.status in (self.Status.ANSWERED, self.Status.PASSED)

    @property
    def was_asked(self) -> bool:
        """Not so for a card that was swapped at approval, or still queued at the end."""
        return self.shown_at is not None or self.is_settled

    @property
    def exact_words(self) -> str:
        """What a concern copies."""
        return "\n".join(filter(None, (self.answer, self.jot)))

    @property
    def outcome(self) -> str:
        """What happened, in the facilitator's words and without the child's."""
        if self.status == self.Status.PASSED:
            return "Passed"
        if not self.was_asked:
            return "Not asked"
        if self.status == self.Status.WITHDRAWN and not self.jot:
            # A swap or an undo is the adult's doing, and is stored like any other putting away.
            return "Put away unanswered"
        if self.status != self.Status.ANSWERED:
            return "Not answered"
        if self.how == self.How.SAID and not self.confirmed:
            return "Tapped “I said it”"
        return _ANSWERED_BY[self.how]


_ANSWERED_BY = {
    "said": "Said it",
    "typed": "Typed",
    "chose": "Chose",
    "scale": "Chose",
    "drew": "Drew a picture",
}
