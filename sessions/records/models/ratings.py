from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from sessions.plans.models.rating_items import ItemWording, RatingItem, Words
from sessions.records.models.sessions import Session
from sessions.roster.models import Child


class HowOften(models.IntegerChoices):
    NEVER = 1, pgettext_lazy("how often", "Never")
    NOT_OFTEN = 2, pgettext_lazy("how often", "Not often")
    SOMETIMES = 3, pgettext_lazy("how often", "Sometimes")
    OFTEN = 4, pgettext_lazy("how often", "Often")
    ALWAYS = 5, pgettext_lazy("how often", "Always")


class ItemAsRated(ItemWording):
    """An item's words and direction as they were. Ratings made under the same ones share a row."""

    item = models.ForeignKey(RatingItem, models.CASCADE, related_name="as_rated")

    def __str__(self) -> str:
        return self.text

    @classmethod
    def of(cls, item: RatingItem) -> "ItemAsRated":
        same = {name: getattr(item, name) for name in ("more_is_better", *cls.TEXTS)}
        return item.as_rated.filter(**same).first() or item.as_rated.create(**same)


class Rating(models.Model):
    class Rater(models.TextChoices):
        CHILD = "child", "Children"
        TEACHER = "teacher", "Teachers"
        PARENT = "parent", "Parents"
        COUNT = "count", "Outside counts"

    class Moment(models.TextChoices):
        BEFORE = "before"
        AFTER = "after"

    child = models.ForeignKey(Child, models.CASCADE, related_name="ratings")
    item = models.ForeignKey(RatingItem, models.CASCADE, related_name="ratings")
    as_rated = models.ForeignKey(ItemAsRated, models.RESTRICT, related_name="+")
    language = models.CharField(max_length=2, default="en")
    rater = models.CharField(max_length=7, choices=Rater)
    moment = models.CharField(max_length=6, choices=Moment)
    value = models.PositiveSmallIntegerField(null=True, help_text="Empty if the child passed.")
    session = models.ForeignKey(
        Session,
        models.CASCADE,
        null=True,
        related_name="ratings",
        help_text="Only if the child answered on a tablet.",
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "child", "rater", "moment"], name="one_rating"),
            models.CheckConstraint(
                condition=Q(rater="count") | Q(value__range=(1, 5)), name="rating_1_to_5"
            ),
        ]

    def __str__(self) -> str:
        return f"rating {self.pk}"

    @property
    def words(self) -> Words:
        """What the rater read."""
        return self.as_rated.words(self.language, for_child=self.rater == self.Rater.CHILD)
