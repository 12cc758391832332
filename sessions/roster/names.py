"""A child's name, told apart from whatever else a list holds."""

import re
import unicodedata
from collections.abc import Iterable

_BULLET = r"[-*+>•◦‣⁃·●○▪■□☐☑✓✔➢➤→–—\uf0a7\uf0b7]"  # The last two are Word's.
_MARKER = re.compile(rf"^(?:(?:{_BULLET}|\[[ xX]?\]|[(#]?\d+(?:[.):]|\s)|[a-z][.)](?=\s))\s*)+")
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_APOSTROPHE = re.compile("['’‘ʼʻ`´′]")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_PRIVATE = re.compile(
    r"\b(?:(?i:iep|504|sped|adhd|frl|lunch|meals?|autism|dyslexia|disability|homeless|special ed"
    r"|anxiety|depression|grief|trauma|divorced?|custody|behaviou?r|speech|counseling|referral|tier"
    r"|at.risk|medicaid|migrant|truancy|allergy|allergies|asthma|diabetes)"
    r"|ELL|ESL|LEP|ASD|SLD|OHI|BIP|ODD|OCD|PTSD|MTSS|RTI)\b"
)
_STATUS = re.compile(
    r"[a-z]|yes|no|true|false|n/?a|none|(?:fe)?male|boy|girl|non-?binary|free|reduced|paid|gifted"
    r"|foster|(?:in)?active|english|spanish|hispanic|latin[oax]|asian|ell?|esl|kg|[pt]k|pre-?k",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"[@:=`<>]|^\d|\d[/-]\d|\b(?:room|page|period) \d"
    r"|\b(?:totals?|class|roster|report|students|grade|school|(?:export|print|generat)ed)\b",
    re.IGNORECASE,
)


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", name)).split())


def name_words(name: str) -> list[str]:
    """Return its words and numbers, without case, accents, apostrophes or other punctuation."""
    letters = unicodedata.normalize("NFKD", _APOSTROPHE.sub("", name)).casefold()
    bare = "".join(each for each in letters if not unicodedata.category(each).startswith("M"))
    return re.findall(r"[^\W_]+", bare)


def id_key(student_id: str) -> str:
    """The same for 04411 and 4,411, because Excel drops zeros and adds commas."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", student_id)).casefold().lstrip("0")


def unmarked(line: str) -> str:
    """Without its bullet or number. "o" is Word's second-level bullet."""
    return _MARKER.sub("", _INVISIBLE.sub("", line.removeprefix("o\t")).strip())


def could_be_a_name(text: str) -> bool:
    """Not a title, a total, a date or an address."""
    return any(map(str.isalpha, text)) and not _NO_NAME.search(text)


def tells_something_private(text: str) -> bool:
    return bool(_PRIVATE.search(text))


def is_a_status(cell: str) -> bool:
    """Such as "F", "IEP" or "Free lunch". Only for a column that has no heading to go by."""
    return tells_something_private(cell) or bool(_STATUS.fullmatch(cell))


def is_a_suffix(text: str) -> bool:
    return bool(_SUFFIX.fullmatch(text))


def first_name_first(whole: str) -> str:
    """Turns "King, Martin L, Jr." into "Martin L King Jr."."""
    parts = [part for part in map(str.strip, whole.split(",")) if part]
    words = [word for part in (*parts[1:], *parts[:1]) for word in part.split()]
    return " ".join(sorted(words, key=is_a_suffix))


def in_grade_order(grades: Iterable[str]) -> list[str]:
    """Each once: K, 2, 10."""
    return sorted(set(grades) - {""}, key=lambda grade: (grade[0].isdigit(), grade.zfill(2)))
