"""Uploaded pictures. Each is drawn afresh, so nothing but its pixels is stored."""

import io
from collections.abc import Iterable
from datetime import timedelta
from typing import IO

from django.db.models import Q
from django.utils import timezone
from PIL import Image, ImageOps

from questions.models import Question, Upload
from questions.pictures import BadPicture, upload_keys

MAX_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 25_000_000
# In base 64, this much fits in one cell of an export.
MAX_STORED_BYTES = 24_000
SIDES = (512, 400, 300, 200, 100)
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
KEPT_UNUSED = timedelta(days=1)

TOO_BIG = "This picture is larger than 10 MB. Use a smaller copy, or a screenshot of it."
TOO_MANY_PIXELS = "This picture has over 25 million pixels. Use a smaller copy, or a screenshot."
NOT_A_PICTURE = "This is not a JPEG, PNG, WebP, GIF or BMP picture. Try a screenshot of it."


def redrawn(file: IO[bytes], max_pixels: int = MAX_PIXELS) -> bytes:
    """As a small WebP, the right way up."""
    try:
        with Image.open(file, formats=FORMATS) as original:
            original.draft(None, (SIDES[0], SIDES[0]))  # A large JPEG is decoded small.
            if original.width * original.height > max_pixels:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(original).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise BadPicture(TOO_MANY_PIXELS) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise BadPicture(NOT_A_PICTURE) from error
    image.info.clear()
    for side in SIDES:
        image.thumbnail((side, side))
        image.save(encoded := io.BytesIO(), "WEBP", quality=75)
        if encoded.tell() <= MAX_STORED_BYTES:
            break
    return encoded.getvalue()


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
