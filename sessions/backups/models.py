from django.db import models


class Erasure(models.Model):
    """An erasure that these records have had. Its first five fields are an `erased_list.Entry`.

    It commits with the erasing, so the work on files that follows can be finished after a kill.
    """

    key = models.CharField(max_length=32, primary_key=True)
    marks = models.JSONField()
    groups = models.JSONField()
    by = models.BigIntegerField()
    at = models.FloatField(help_text="Seconds since 1970.")
    has_reached_copies = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"erasure {self.key}"
