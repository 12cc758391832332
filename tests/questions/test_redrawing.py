import io
import random
import struct
import subprocess
import sys

import pytest
from PIL import ExifTags, Image

from questions.pictures import BadPicture
from questions.redrawing import redrawn
from tests.questions.samples import image_file
from tests.server import ROOT

GRAY = (128, 128, 128, 255)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:PIL")


def drawn(content):
    return Image.open(io.BytesIO(redrawn(io.BytesIO(content)))).convert("RGBA")


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        *((mode, "PNG") for mode in ("L", "LA", "P", "RGBA", "I;16")),
        *((mode, "JPEG") for mode in ("L", "CMYK")),
        ("P", "GIF"),
        ("P", "BMP"),
        ("RGBA", "WEBP"),
    ],
)
def test_gray_stays_gray_in_every_mode(mode, kind):
    gray = (
        Image.new(mode, (9, 9), 0x8080)
        if mode == "I;16"
        else Image.new("L", (9, 9), 128).convert(mode)
    )
    assert drawn(image_file(gray, kind)).getpixel((4, 4)) == pytest.approx(GRAY, abs=3)


@pytest.mark.parametrize(("mode", "level"), [("1", 0), ("L", 7), ("P", 7), ("I;16", 0x8080)])
def test_a_transparent_level_stays_transparent(mode, level):
    image = Image.new(mode.replace("P", "L"), (9, 9), level).convert(mode)
    assert drawn(image_file(image, transparency=level)).getpixel((4, 4))[3] == 0


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_with_damaged_exif_is_still_taken(kind):
    exif, chance = Image.Exif(), random.Random(1)
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.XResolution] = 6, 72.0
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.ExposureTime] = 0.5
    sound = exif.tobytes()
    assert drawn(image_file(kind=kind, exif=sound)).size == (40, 60)
    for _ in range(100):
        damaged = bytearray(sound)
        for place in chance.sample(range(6, len(sound)), 3):
            damaged[place] = chance.randrange(13)
        assert drawn(image_file(kind=kind, exif=bytes(damaged))).size in [(40, 60), (60, 40)]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "BMP"])
def test_a_damaged_file_is_taken_or_told_why(kind):
    sound, chance, refused = image_file(kind=kind), random.Random(1), 0
    for _ in range(100):
        damaged = bytearray(sound)
        damaged[chance.randrange(min(200, len(sound)))] = chance.randrange(256)
        try:
            redrawn(io.BytesIO(damaged), max_pixels=100_000)
        except BadPicture:
            refused += 1
    assert 0 < refused < 100


def test_a_jpeg_in_many_scans_counts_at_its_full_size():
    small = image_file(Image.new("RGB", (61, 41)), "JPEG", progressive=True)
    with pytest.raises(BadPicture, match="too many pixels"):
        drawn(small.replace(struct.pack(">HH", 41, 61), struct.pack(">HH", 6000, 8000)))


def test_a_jpeg_with_endless_exif_is_refused():
    sound, segment = image_file(kind="JPEG"), b"\xff\xe1\0\x08Exif\0\0"
    with pytest.raises(BadPicture, match="camera details"):
        drawn(sound[:2] + segment * 100 + sound[2:])


UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (180_000_000,) * 2)
from questions.redrawing import BadPicture, redrawn
for name in sys.argv[1:]:
    try:
        print(redrawn(open(name, "rb"))[8:12].decode())
    except BadPicture as refusal:
        print("refused" if "too many pixels" in str(refusal) else refusal)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_the_largest_pictures_fit_in_what_an_idle_server_leaves_of_300_mb(tmp_path):
    largest = {
        "a.png": ("RGBA", (5000, 5000), {"compress_level": 1}, "WEBP"),
        "b.png": ("1", (1, 250_000), {}, "refused"),
        "c.jpg": ("RGB", (4080, 4080), {"progressive": True, "subsampling": 0}, "WEBP"),
        "d.jpg": ("RGB", (8000, 6000), {}, "WEBP"),
        "e.webp": ("RGB", (2500, 2500), {"method": 0}, "WEBP"),
        "f.webp": ("RGB", (5000, 5000), {"method": 0}, "refused"),
        "g.webp": ("RGB", (2000, 3200), {"method": 0, "lossless": True}, "refused"),
        "h.webp": ("RGBA", (3200, 2000), {"method": 0}, "refused"),
    }
    for name, (mode, size, options, _) in largest.items():
        Image.new(mode, size).save(tmp_path / name, **options)
    command = [sys.executable, "-c", UNDER_A_CAP, *(tmp_path / name for name in largest)]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert said.split() == [outcome for *_, outcome in largest.values()]
