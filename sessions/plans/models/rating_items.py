from typing import NamedTuple, Self

from django.db import models

from sessions.roster.models import Group


class Words(NamedTuple):
    text: str
    language: str


class ItemWording(models.Model):
    """What is asked, and which way is good. Ratings keep a copy of their own."""

    # Everything that an adult types, and so everything that may name a child.
    TEXTS = ("text", "text_es", "child_text", "child_text_es")

    text = models.CharField("for teachers and parents", max_length=100)
    text_es = models.CharField("for parents, in Spanish", max_length=120, blank=True)
    child_text = models.CharField("for the child", max_length=100, blank=True)
    child_text_es = models.CharField("for the child, in Spanish", max_length=120, blank=True)
    more_is_better = models.BooleanField(default=True)

    class Meta:
        abstract = True

    def words(self, language: str, *, for_child: bool) -> Words:
        """The adults' words stand in for a child's, and English for Spanish."""
        english, spanish = self.text, self.text_es
        if for_child and self.child_text:
            english, spanish = self.child_text, self.child_text_es
        return Words(spanish, "es") if language == "es" and spanish else Words(english, "en")


class RatingItemQuerySet(models.QuerySet["RatingItem"]):
    def in_use(self) -> Self:
        return self.filter(is_retired=False)


class RatingItem(ItemWording):
    """Something that is rated from 1 to 5, or counted, before a group and after it."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="rating_items")
    is_count = models.BooleanField(default=False, help_text="Such as office referrals.")
    is_retired = models.BooleanField(default=False, help_text="Removed, but it has ratings.")

    objects = RatingItemQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def lacks_spanish(self) -> bool:
        used = {self.words("es", for_child=for_child).language for for_child in (True, False)}
        return "en" in used and not self.is_count
