from django.db import models
from django.utils import timezone

from questions.cards import Card
from questions.faces import Face, Picture, face_of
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
    # Empty when the adult answers, or the room is asked: that enters no child's record.
    child = models.ForeignKey(Child, models.CASCADE, null=True, related_name="responses")
    # No foreign key: a response outlives its card. Empty for the facilitator's own question.
    question_id = models.BigIntegerField(null=True, blank=True)
    wording = models.CharField(max_length=300)
    wording_es = models.CharField(max_length=300, blank=True)
    topic = models.CharField(max_length=120, blank=True)
    # The card when it was asked, in each of its languages. Empty for the facilitator's own words.
    faces = models.JSONField(default=dict, blank=True)
    # The one in which the child saw it.
    language = models.CharField(max_length=2, default="en")

    # Where each child was asked at once: the id of the first of their responses.
    asked_with = models.BigIntegerField(null=True, blank=True)
    is_for_the_room = models.BooleanField(default=False)
    # For the room: how many hands went up for each choice, or in all. Empty if none were counted.
    hands = models.JSONField(default=list, blank=True)
    # For a further answer to a question that had one already: the response that was asked.
    adds_to = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    how = models.CharField(max_length=5, choices=How, blank=True)
    # A child's own "I said it" stays unconfirmed until the adult agrees.
    confirmed = models.BooleanField(default=False)
    # What was typed, the choice that was tapped as the child saw it, or "3 of 5".
    answer = models.TextField(blank=True)
    drawing = models.JSONField(default=list, blank=True)
    jot = models.TextField(blank=True)
    unread = models.BooleanField(default=False)

    asked_at = models.DateTimeField(default=timezone.now)
    shown_at = models.DateTimeField(null=True, blank=True)
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["session"], condition=models.Q(unread=True), name="unread_responses"
            ),
            models.Index(
                fields=["session"], condition=models.Q(question_id=None), name="own_questions"
            ),
        ]

    def __str__(self) -> str:
        return f"response {self.pk}"

    def face(self, language: str = "") -> Face:
        """As the child saw it, or as somebody who reads that language did."""
        language = language or self.language
        if self.faces:
            return Face.from_json(self.faces.get(language) or self.faces["en"])
        return face_of(Card(self.wording, topic=self.topic, text_es=self.wording_es), language)

    @property
    def first_id(self) -> int:
        """The id that all of a child's answers to one question share."""
        return self.adds_to_id or self.pk

    @property
    def counts_as(self) -> str:
        """The status to tally. A further answer has none, as its question is counted once."""
        return "" if self.adds_to_id else self.status

    @property
    def answer_in_english(self) -> str:
        """For a choice that was tapped in another language: the card's own English for it."""
        english = dict(zip(self.face().choices, self.face("en").choices, strict=False))
        choice = english.get(self.answer, "")
        return "" if choice == self.answer else choice

    @property
    def chosen_picture(self) -> Picture | None:
        return self.face().picture_of(self.answer) if self.how == self.How.CHOSE else None

    @property
    def is_settled(self) -> bool:
        return self.status in (self.Status.ANSWERED, self.Status.PASSED)

    @property
    def is_tapped(self) -> bool:
        return self.how in (self.How.CHOSE, self.How.SCALE)

    @property
    def is_a_poll(self) -> bool:
        """Whether each child was asked at once, to choose in private."""
        return self.asked_with is not None and bool(self.face().to_tap)

    @property
    def awaits_the_adult(self) -> bool:
        return self.how == self.How.SAID and not self.confirmed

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
        if self.is_for_the_room:
            return "Asked of the room"
        if self.status == self.Status.WITHDRAWN and not self.jot:
            # A swap or an undo is the adult's doing, and is stored like any other putting away.
            return "Put away unanswered"
        if self.status != self.Status.ANSWERED:
            return "Not answered"
        if self.awaits_the_adult:
            return "Tapped “I said it”"
        return _ANSWERED_BY[self.how]


_ANSWERED_BY = {
    "said": "Said it",
    "typed": "Typed",
    "chose": "Chose",
    "scale": "Chose",
    "drew": "Drew a picture",
}
