from django.contrib.auth.models import AbstractUser
from django.db import models
from django.http import HttpRequest
from django.utils import timezone


class Facilitator(AbstractUser):
    """A counselor, therapist or teacher. `is_superuser` marks an administrator."""

    name = models.CharField("your name", max_length=80, help_text="As it should stand on notes.")
    known_as = models.CharField("what children call you", max_length=40, blank=True)
    credentials = models.CharField(max_length=80, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def name_for_children(self) -> str:
        return self.known_as or str(self)


class StaffRequest(HttpRequest):
    """The type of a request behind `login_required`."""

    user: Facilitator


class School(models.Model):
    """Settings that everybody on this installation shares. There is one row."""

    name = models.CharField("school or practice", max_length=120, blank=True)
    concern_procedure = models.TextField("what to do about a concern", blank=True, max_length=4000)
    concern_phone = models.CharField("number to call", max_length=60, blank=True)
    retention_years = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "School":
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class Access(models.Model):
    """Who did what with which child's record. Ids only, so it outlives the child."""

    class Kind(models.TextChoices):
        VIEWED = "viewed"
        EXPORTED = "exported"
        SIGNED = "signed"
        ERASED = "erased"

    facilitator = models.ForeignKey(Facilitator, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    child_id = models.BigIntegerField(db_index=True)
    what = models.CharField(max_length=60, help_text="The sort of page or file, never its text.")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} child {self.child_id}"
