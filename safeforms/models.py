from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """Says that a form has written to the database. It holds nothing of what was sent."""

    digest = models.CharField(primary_key=True, max_length=64)
    led_to = models.TextField(blank=True, help_text="Empty if it was cut off, or led nowhere.")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"receipt of {self.at}"
