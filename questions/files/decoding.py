"""Bytes to text, in whatever encoding Windows, a Mac or Excel saved them."""

import codecs
import re

from questions.files.source import DAMAGED, Report, UnreadableFile

SAMPLE = 20_000
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
WESTERN = {"cp1252": "Windows", "mac_roman": "Mac", "cp850": "MS-DOS"}

# Accents and marks in the places where Western languages put them.
_PLAUSIBLE = re.compile(
    r"""
      (?<=[A-Za-z])[à-öø-ÿßœ] | [à-öø-ÿœ](?=[a-z]) | (?<!\S)[àéó](?!\S) | (?<=ç)[ãõ]
    | (?<![\w“])[ÁÀÄÅÇÉÍÖÚÜ](?=[a-z]) | (?<=[A-Z])[ÁÄÉÍÑÓÖÚÜ](?![a-z])
    | (?<!\w)[¿¡“‘«](?=[\w¿¡]) | (?<=[\w.,?!…])[”»](?!\w) | (?<=\w)’ | …(?!\w)
    | (?<!\S)[•·–—](?=\s) | (?<=\w)[–—](?=\w) | [€£](?=\d) | (?<=\d)[°€] | \xa0
    """,
    re.VERBOSE,
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")


def decode(data: bytes, report: Report) -> str:
    text = _decode(data, report).lstrip("\ufeff").rstrip("\x00\x1a")
    sample = text[:SAMPLE]
    if len(_CONTROL.findall(sample)) > 2 + len(sample) // 50:
        raise UnreadableFile(DAMAGED)
    return text


def _decode(data: bytes, report: Report) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:SAMPLE].rstrip(b"\0")
    for half, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if half.count(0) > max(2, len(half) // 3):
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _decode_legacy(data, report)


def _decode_legacy(data: bytes, report: Report) -> str:
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:SAMPLE]
    as_utf8 = sample.decode(errors="replace")
    stray = as_utf8.count("\ufffd")
    if sum(not letter.isascii() for letter in as_utf8) >= 2 * stray:
        report.problem("", "This file mixes two ways of saving accents. Check them in the cards.")
        return _STRAY_BYTES.sub(_as_windows, data.decode(errors="surrogateescape"))

    fits = {name: len(_PLAUSIBLE.findall(sample.decode(name, "replace"))) for name in WESTERN}
    best = max(fits, key=fits.__getitem__)
    unusual = sum(byte > 127 for byte in sample)
    if fits[best] >= 0.8 * unusual:
        report.note("", f"Accents were read the way that {WESTERN[best]} saves them.")
        return data.decode(best, "replace")

    if unusual > 10:  # With fewer, a statistical guess is worse than none.
        from charset_normalizer import from_bytes

        guess = from_bytes(sample).best()
        best = guess.encoding if guess else best
    report.problem(
        "",
        "This file does not say which alphabet it uses, so that is a guess. If any letters "
        "look wrong, save it as .xlsx or “CSV UTF-8”, or paste the questions instead.",
    )
    return data.decode(best, "replace")


def _as_windows(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")
