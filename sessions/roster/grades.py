"""A grade as schools write it, and the ages that go with it."""

import re
from collections.abc import Iterable

from questions.ages import MIDDLE, OLDEST, YOUNGEST
from sessions.roster.names import name_words

LAST_GRADE = 13
_BEFORE_FIRST = re.compile(
    r"[jpst]?k[a-z]?|kinder\w*|pre\w*|p[rs]|ec|r|rec|reception|n|nursery|transitional"
    r"|ug|ungraded"  # Of any age, so perhaps the youngest.
)
_SPELLED = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    "one two three four five six seven eight nine ten eleven twelve",
    "primero segundo tercero cuarto quinto sexto septimo octavo noveno decimo",
)
_NUMBERS = {word: n for words in _SPELLED for n, word in enumerate(words.split(), start=1)}
_LABELS = {"grade", "gr", "grado", "year", "yr"}
# Year 4 in England and Primary 5 in Scotland are the age of grade 3.
_AHEAD = {"year": 1, "yr": 1, "y": 1, "primary": 2, "p": 2}


def grade_number(grade: str) -> int | None:
    """Return 3 for "3rd", "Grade 03" or "3/4", 0 for K and below, and None if it is no grade."""
    if re.fullmatch(r"-[1-3]", grade):
        return 0
    words = re.findall(r"\d+|[^\W\d]+", " ".join(name_words(grade[:40])))
    if any(map(_BEFORE_FIRST.fullmatch, words[:2] if set(words[:1]) <= _LABELS else words[:1])):
        return 0
    numbers = [int(word) if word.isdecimal() else _NUMBERS.get(word) for word in words]
    found = [number for number in numbers if number is not None]
    if not found or found[0] > LAST_GRADE:
        return None
    return max(min(found) - _AHEAD.get(words[0], 0), 0)


def ages_for(grades: Iterable[str]) -> str:
    """Return the band of the lowest grade. If no child has one, it is the youngest."""
    lowest = min((grade_number(grade) or 0 for grade in grades if grade), default=0)
    return YOUNGEST if lowest <= 3 else MIDDLE if lowest <= 6 else OLDEST
