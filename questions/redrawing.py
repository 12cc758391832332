"""Draws an uploaded picture afresh, so that nothing but its pixels is stored."""

import io
import threading
from contextlib import suppress
from typing import IO

from PIL import ExifTags, Image, ImageOps, PngImagePlugin

from questions.pictures import BadPicture

MAX_PIXELS = 25_000_000
# Decoders keep whole rows, and a pointer to each.
MAX_SIDE = 16_000
MAX_DECODER_BYTES = 150_000_000
# In base 64, this much fits in one cell of an export.
MAX_STORED_BYTES = 24_000
SIDES = (512, 400, 300, 200, 100)
SAMPLED_SIDE = 4 * SIDES[0]
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")

NOT_A_PICTURE = "This is not a JPEG, PNG, WebP, GIF or BMP picture. Try a screenshot of it."

# Pillow's own limit lets a PNG's compressed comments fill 256 MB.
PngImagePlugin.MAX_TEXT_MEMORY = 4 * 1024 * 1024
_one_at_a_time = threading.Lock()


class TooManyPixels(BadPicture):
    def __init__(self) -> None:
        super().__init__("This picture has too many pixels. Use a smaller copy, or a screenshot.")


def redrawn(file: IO[bytes], max_pixels: int = MAX_PIXELS) -> bytes:
    """Return the picture as a small WebP, the right way up."""
    try:
        with _one_at_a_time:
            image = _sampled(file.read(), max_pixels)
        image = _upright(_as_rgba(image))
    except (TooManyPixels, Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise TooManyPixels from error
    except (OSError, ValueError, SyntaxError) as error:
        raise BadPicture(NOT_A_PICTURE) from error
    for side in SIDES:
        image.thumbnail((side, side))
        image.save(encoded := io.BytesIO(), "WEBP", quality=75)
        if encoded.tell() <= MAX_STORED_BYTES:
            break
    return encoded.getvalue()


def _sampled(content: bytes, max_pixels: int) -> Image.Image:
    """Decode a picture, and return a copy that is small enough to convert.

    Taking the nearest pixel is the only way of resizing that makes no full-size copy in any mode.
    """
    with Image.open(io.BytesIO(content), formats=FORMATS) as original:
        needed = original.width * original.height * _decoder_bytes_per_pixel(original, content)
        original.draft(None, (SIDES[0], SIDES[0]))  # A large JPEG is decoded small.
        width, height = original.size
        if width * height > max_pixels or max(width, height) > MAX_SIDE:
            raise TooManyPixels
        if needed > MAX_DECODER_BYTES:
            raise TooManyPixels
        scale = min(1, SAMPLED_SIDE / max(width, height))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        return original.resize(size, Image.Resampling.NEAREST)


def _decoder_bytes_per_pixel(image: Image.Image, content: bytes) -> int:
    """Return what the decoder holds at full size, where that can be more than the picture."""
    if image.format == "WEBP":
        return 16  # Two canvases, the frame, and Pillow's copy of it.
    if image.format not in ("JPEG", "MPO"):
        return 0
    bands = len(image.getbands())
    scans_of_fewer_bands = (b"\xff\xda\0" + bytes([6 + 2 * n, n]) for n in range(1, bands))
    has_many_scans = "progressive" in image.info or any(s in content for s in scans_of_fewer_bands)
    return 2 * bands if has_many_scans else 0


def _as_rgba(image: Image.Image) -> Image.Image:
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    # Pillow cuts 16-bit gray off at 255, where it should scale it.
    levels, clear = image.convert("I"), image.info.pop("transparency", None)
    gray = levels.point([level >> 8 for level in range(1 << 16)], "L").convert("RGBA")
    gray.putalpha(levels.point([255 * (level != clear) for level in range(1 << 16)], "L"))
    return gray


def _upright(image: Image.Image) -> Image.Image:
    """Turn a picture as its metadata says, and drop that. With damaged EXIF it stays as it is."""
    orientation = 1
    with suppress(Exception):  # Pillow raises half a dozen kinds.
        orientation = int(image.getexif()[ExifTags.Base.Orientation])
    bare = Image.frombytes(image.mode, image.size, image.tobytes())
    bare.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(bare, in_place=True)
    return bare
