"""Storing uploaded pictures, and forgetting those that nothing uses."""

from collections.abc import Iterable
from datetime import timedelta
from typing import IO

from django.db.models import Q
from django.utils import timezone

from questions.models import Question, Upload
from questions.pictures import upload_keys
from questions.redrawing import redrawn

MAX_BYTES = 10 * 1024 * 1024
KEPT_UNUSED = timedelta(days=1)

TOO_BIG = "This picture is larger than 10 MB. Use a smaller copy, or a screenshot of it."


def store(file: IO[bytes]) -> Upload:
    upload = Upload.objects.create(content=redrawn(file))
    forget_unused()
    return upload


def missing(lines: Iterable[str]) -> set[str]:
    keys = upload_keys(lines)
    return set(keys) - set(Upload.objects.filter(key__in=keys).values_list("key", flat=True))


def keep_for_the_record(question: Question) -> None:
    """Call this for a card that is about to be asked: the response will outlive it."""
    if keys := upload_keys([question.picture, *question.choice_pictures.splitlines()]):
        Upload.objects.filter(key__in=keys).update(was_asked=True)


def forget_unused() -> None:
    has_upload = Q(picture__contains="[picture ") | Q(choice_pictures__contains="[picture ")
    cards = Question.objects.filter(has_upload)
    in_use = set(upload_keys(line for card in cards for line in card.as_card().pictures))
    old = Upload.objects.filter(was_asked=False, added__lt=timezone.now() - KEPT_UNUSED)
    Upload.objects.filter(key__in=set(old.values_list("key", flat=True)) - in_use).delete()
