"""Whom a card is for. A group has one band, and a card has one, two or all three."""

import re

YOUNGEST, MIDDLE, OLDEST = BANDS = ("6-8", "9-11", "12-14")
_BANDS_OF = {
    "": BANDS,
    YOUNGEST: (YOUNGEST,),
    "6-11": (YOUNGEST, MIDDLE),
    MIDDLE: (MIDDLE,),
    "9-14": (MIDDLE, OLDEST),
    OLDEST: (OLDEST,),
}
# In words, which a spreadsheet does not turn into a date.
AGES = {ages: ages.replace("-", " to ") for ages in _BANDS_OF if ages}


def suits(ages: str, band: str) -> bool:
    return band in _BANDS_OF[ages]


def ages_named(text: str) -> str | None:
    """The bands that “7”, “6-8, 9-11” or “10+” reaches into. None if it is not about ages."""
    if re.fullmatch(r"(all|any)( ages?)?", text):
        return ""
    filler = r"\b(ages?|years?|yrs?|old|to|and|up|older)\b|[\d\s,;+&–—-]"
    years = [int(number) for number in re.findall(r"\d+", text)]
    if re.sub(filler, "", text) or not years or not 3 <= min(years) <= max(years) <= 19:
        return None
    highest = 14 if re.search(r"\+|up|older", text) else max(years)
    first, last = ((year > 8) + (year > 11) for year in (min(years), highest))
    return next(ages for ages, bands in _BANDS_OF.items() if bands == BANDS[first : last + 1])
