"""Draws an uploaded picture afresh, so that nothing but its pixels is stored."""

import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO

from PIL import ExifTags, Image, ImageOps, PngImagePlugin

from questions.pictures import BadPicture

MAX_PIXELS = 25_000_000
# Decoders keep whole rows, and a pointer to each.
MAX_SIDE = 16_000
MAX_DECODER_BYTES = 4 * MAX_PIXELS
# Two canvases, the frame, and Pillow's copy of it.
WEBP_BYTES_PER_PIXEL = 16
# The standard allows one. Read, EXIF can take 40 times its size.
MAX_EXIF_SEGMENTS, EXIF_SEGMENT_BYTES = 8, 65_535
# In base 64, this much fits in one cell of an export.
MAX_STORED_BYTES = 24_000
SIDES = (512, 400, 300, 200, 100)
SAMPLED_SIDE = 3 * SIDES[0]
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")

NOT_A_PICTURE = "This is not a JPEG, PNG, WebP, GIF or BMP picture. Try a screenshot of it."
TOO_MANY_PIXELS = "This picture has too many pixels. Use a smaller copy, or a screenshot."
TOO_MUCH_EXIF = "This picture’s camera details are too long to read. Try a screenshot of it."

# Pillow's own limit lets a PNG's compressed comments fill 256 MB.
PngImagePlugin.MAX_TEXT_MEMORY = 4 * 1024 * 1024
# Pictures take turns on one thread, because memory that a thread has freed stays with it.
_decoder = ThreadPoolExecutor(max_workers=1)


def redrawn(file: IO[bytes], max_pixels: int = MAX_PIXELS) -> bytes:
    """Return the picture as a small WebP, the right way up."""
    file.seek(0)
    content = file.read()
    if _webp_pixels(content) * WEBP_BYTES_PER_PIXEL > MAX_DECODER_BYTES:
        raise BadPicture(TOO_MANY_PIXELS)
    if content.count(b"Exif\0\0") > MAX_EXIF_SEGMENTS:
        raise BadPicture(TOO_MUCH_EXIF)
    try:
        image = _decoder.submit(_small, content, max_pixels).result()
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise BadPicture(TOO_MANY_PIXELS) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise BadPicture(NOT_A_PICTURE) from error
    for side in SIDES:
        image.thumbnail((side, side))
        image.save(encoded := io.BytesIO(), "WEBP", quality=75)
        if encoded.tell() <= MAX_STORED_BYTES:
            break
    return encoded.getvalue()


def _small(content: bytes, max_pixels: int) -> Image.Image:
    image = _as_rgba(_sampled(content, max_pixels))
    image.thumbnail((SIDES[0], SIDES[0]))
    return _upright(image)


def _sampled(content: bytes, max_pixels: int) -> Image.Image:
    """Decode a picture, and return a copy that is small enough to convert.

    Taking the nearest pixel is the only way of resizing that makes no full-size copy in any mode.
    """
    with Image.open(io.BytesIO(content), formats=FORMATS) as original:
        held = _bytes_held_between_scans(original, content)
        original.draft(None, (SIDES[0], SIDES[0]))  # A large JPEG is decoded small.
        width, height = original.size
        if width * height > max_pixels or max(width, height) > MAX_SIDE or held > MAX_DECODER_BYTES:
            raise Image.DecompressionBombError
        scale = min(1, SAMPLED_SIDE / max(width, height))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        return original.resize(size, Image.Resampling.NEAREST)


def _webp_pixels(content: bytes) -> int:
    """Read a WebP's size from its header, because Pillow allocates for it as it opens the file."""

    def number(start: int, bits: int, skip: int = 0) -> int:
        return (int.from_bytes(content[start : start + 4], "little") >> skip) % (1 << bits)

    return {
        b"WEBPVP8 ": number(26, 14) * number(28, 14),
        b"WEBPVP8L": (number(21, 14) + 1) * (number(21, 14, skip=14) + 1),
        b"WEBPVP8X": (number(24, 24) + 1) * (number(27, 24) + 1),
    }.get(content[8:16], 0)


def _bytes_held_between_scans(image: Image.Image, content: bytes) -> int:
    """A JPEG that comes in several scans is held at full size, however small it is decoded."""
    if image.format not in ("JPEG", "MPO"):
        return 0
    bands = len(image.getbands())
    scans_of_fewer_bands = (b"\xff\xda\0" + bytes([6 + 2 * n, n]) for n in range(1, bands))
    has_many_scans = "progressive" in image.info or any(s in content for s in scans_of_fewer_bands)
    return 2 * bands * image.width * image.height if has_many_scans else 0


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
        if len(image.info.get("exif", b"")) <= MAX_EXIF_SEGMENTS * EXIF_SEGMENT_BYTES:
            orientation = int(image.getexif()[ExifTags.Base.Orientation])
    bare = Image.frombytes(image.mode, image.size, image.tobytes())
    bare.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(bare, in_place=True)
    return bare
