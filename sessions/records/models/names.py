"""What is remembered about names and copies. Neither model holds a name."""

from django.db import models

from sessions.roster.models import Child, Group


class NameMark(models.Model):
    """Where a word stands that has been known as a child's name. See `redaction.marks`."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="+")
    # A model's name and a row's id, then a field, or a path into one such as "sections.plan".
    table = models.CharField(max_length=20)
    row = models.BigIntegerField()
    path = models.CharField(max_length=40)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "row", "path", "start", "end", "group"], name="one_name_mark"
            )
        ]

    def __str__(self) -> str:
        return f"name in {self.table} {self.row}"


class CopyChoice(models.Model):
    """What an adult decided about one child's copies. It holds for whoever makes the next."""

    class Kind(models.TextChoices):
        OVERRULED = "overruled"  # The key is a finding's.
        # A doubt was decided. It also holds for peers, until it is decided for them.
        A_CHILD = "a_child"
        NO_CHILD = "no_child"
        DOUBTED = "doubted"  # The word was a doubt, and stays one until it is decided.
        HELD_BACK = "held_back"  # The key is a block's source.
        PUT_BACK = "put_back"  # The key is that of something which is withheld by default.

    child = models.ForeignKey(Child, models.CASCADE, related_name="copy_choices")
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=60)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["child", "kind", "key"], name="one_choice")]

    def __str__(self) -> str:
        return f"{self.kind} for child {self.child_id}"
